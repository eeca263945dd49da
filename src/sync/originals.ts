import type { Workspace } from '../core/workspace.ts';
import { type Content, contentOf, hashOf } from './content.ts';
import { fingerprintAt } from './judge.ts';
import { formatOf } from './parts/formats.ts';
import { type Address, addressKey, type Claim, formatRecord, readRecord } from './record.ts';

/** A user's file, or one key in it, whose whole content now lives in the sources. */
export interface Original {
  path: string;
  key?: readonly string[];
  /** Rendering this target replaces the original, or removes it if it plans nothing there. */
  target: string;
  sources: readonly string[];
}

function contentAt(workspace: Workspace, address: Address): Content | undefined {
  const format = formatOf(address);
  if (format) return format.find(workspace.read(address.path) ?? '', address)?.content;
  const bytes = workspace.readBytes(address.path);
  return bytes && contentOf(bytes);
}

/** The new text of the record, which lets a render replace the originals for as long as they stay as they are now. */
export function recordOriginals(workspace: Workspace, originals: readonly Original[]): string {
  const record = readRecord(workspace);
  const claims = new Map<string, Claim>();
  for (const { path, key, target, sources } of originals) {
    const address = { path: workspace.realPath(path) ?? path, key: key && [...key] };
    const content = contentAt(workspace, address);
    if (content === undefined) continue;
    claims.set(addressKey(address), {
      ...address,
      targets: [...new Set([...(claims.get(addressKey(address))?.targets ?? []), target])].sort(),
      sources: [...sources],
      generator: 'agentgen',
      version: VERSION,
      hash: hashOf(content),
      fingerprint: fingerprintAt(address, content),
      imported: true,
    });
  }
  return formatRecord({
    targets: [...record.targets, ...originals.map(({ target }) => target)],
    claims: [...record.claims.filter((claim) => !claims.has(addressKey(claim))), ...claims.values()],
  });
}
