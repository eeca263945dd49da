import type { Workspace } from '../../core/workspace.ts';
import { CacheFile } from '../../io/cache-file.ts';
import { DiskWorkspace } from '../../io/disk-workspace.ts';
import { KnownHashes } from '../../io/known-hashes.ts';
import { type Observations, ObservedWorkspace } from '../../io/observed-workspace.ts';
import { readJournal } from '../../io/safety-net.ts';
import { stdoutPalette } from '../output.ts';
import type { RenderReport, RenderRequest } from './request.ts';

/**
 * A render that found nothing to change finds nothing again while all that it read has the same content, so the
 * parsers and generators need not even be loaded.
 */
export async function cachedRender(root: string, request: RenderRequest): Promise<RenderReport> {
  const fresh = async (open: () => Workspace): Promise<RenderReport> =>
    (await import('./fresh-render.ts')).freshRender(root, request, open);
  const disk = new DiskWorkspace(root, { isSnapshot: true });
  // Without git the cache lies in the project, which these two leave alone.
  const hasNoPlace = (request.check || request.dryRun) && !disk.entry('.git');
  // The journal of a killed run is an input that no workspace sees.
  if (hasNoPlace || readJournal(root) !== undefined) return fresh(() => new DiskWorkspace(root));

  const name = request.check ? 'idle-check' : 'idle-render';
  const stamp = JSON.stringify([request, stdoutPalette().bold('in colour')]);
  const file = new CacheFile<{ observations: Observations; report: RenderReport }>(root, name, stamp);
  const last = file.read();
  const hashes = new KnownHashes(root, 'rendered-hashes');
  if (last && (await new ObservedWorkspace(disk, hashes).confirms(last.observations))) {
    hashes.save();
    return last.report;
  }
  let observed: ObservedWorkspace | undefined;
  const report = await fresh(() => {
    observed = new ObservedWorkspace(new DiskWorkspace(root, { isSnapshot: true }), hashes);
    return observed;
  });
  if (report.isIdle && observed?.isTorn === false) file.write({ observations: observed.observations, report });
  else if (last) file.remove();
  if (observed?.isTorn) hashes.forget();
  else hashes.save();
  return report;
}
