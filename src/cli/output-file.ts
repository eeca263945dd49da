import path from 'node:path';
import { normalise } from '../core/text.ts';
import { DiskWorkspace } from '../io/disk-workspace.ts';
import { locate } from '../io/root.ts';

/** Whether writing to a file that the user named loses nothing: it is absent, empty, or an earlier output of ours. */
export function isReplaceable(output: string, isOurs: (text: string) => boolean): boolean {
  const { absolute } = locate(process.cwd(), output);
  // The file, or the target of a link there, may lie outside the project.
  const disk = new DiskWorkspace(path.parse(absolute).root);
  const file = path.relative(disk.root, absolute);
  const entry = disk.entry(file);
  if (!entry || (entry.type === 'file' && entry.size === 0)) return true;
  return isOurs(normalise(Buffer.from(disk.readBytes(file) ?? []).toString()));
}
