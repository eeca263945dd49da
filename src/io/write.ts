import fs from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { UserError } from '../core/errors.ts';
import { DiskWorkspace } from './disk-workspace.ts';

/** Replaces a file in one step, keeping its mode and any link to it. For a path that the user named. */
export function writeFile(absolute: string, content: string | Uint8Array): void {
  fs.mkdirSync(path.dirname(absolute), { recursive: true });
  writeFileAtomic.sync(absolute, typeof content === 'string' ? content : Buffer.from(content));
}

/** Like `writeFile`, but never through a link that leaves the project. */
export function writeProjectFile(root: string, file: string, content: string | Uint8Array): void {
  const real = new DiskWorkspace(root).realPath(file);
  if (real === undefined)
    throw new UserError('This path leads out of the project, so it is not written.', { at: { file } });
  writeFile(path.join(root, real), content);
}
