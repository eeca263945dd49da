import fs from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { UserError } from '../core/errors.ts';
import { DiskWorkspace } from './disk-workspace.ts';
import { ancestors } from './root.ts';
import { ensureStateFolder } from './state-folder.ts';

export interface FileChange {
  /** Relative to the root. */
  path: string;
  /** Undefined removes the file. */
  content?: string | Uint8Array;
  /** By default a file keeps its mode. */
  executable?: boolean;
}

/** Replaces a file in one step, keeping its mode and any link to it. For a path that the user named. */
export function writeFile(absolute: string, content: string | Uint8Array): void {
  fs.mkdirSync(path.dirname(absolute), { recursive: true });
  writeFileAtomic.sync(absolute, typeof content === 'string' ? content : Buffer.from(content));
}

function insideProject(root: string, file: string): string {
  const real = new DiskWorkspace(root).realPath(file);
  if (real === undefined)
    throw new UserError('This path leads out of the project, so it is not written.', { at: { file } });
  return path.join(root, real);
}

/** Like `writeFile`, but never through a link that leaves the project. */
export function writeProjectFile(root: string, file: string, content: string | Uint8Array): void {
  writeFile(insideProject(root, file), content);
}

function checkPermission(absolute: string, file: string): void {
  const folder = ancestors(path.dirname(absolute)).find((each) => fs.existsSync(each)) ?? absolute;
  try {
    fs.accessSync(folder, fs.constants.W_OK);
  } catch {
    throw new UserError('Its folder cannot be written to, so nothing was written.', { at: { file } });
  }
}

/** Writes the new content to `draft`, with the mode and the owner of the file that it will replace. */
function prepare(draft: string, absolute: string, content: string | Uint8Array, executable?: boolean): void {
  const old = fs.existsSync(absolute) ? fs.statSync(absolute) : undefined;
  // Only what replaces something has to survive a power cut: a new file can be rendered again.
  fs.writeFileSync(draft, content, { mode: executable ? 0o777 : 0o666, flush: old !== undefined });
  if (!old) return;
  const whereReadable = (old.mode & 0o444) >> 2;
  fs.chmodSync(draft, executable === undefined ? old.mode : (old.mode & ~0o111) | (executable ? whereReadable : 0));
  if (process.getuid?.() === 0) fs.chownSync(draft, old.uid, old.gid);
}

function moveIntoPlace(draft: string, absolute: string): void {
  fs.mkdirSync(path.dirname(absolute), { recursive: true });
  try {
    fs.renameSync(draft, absolute);
  } catch (error) {
    // A linked worktree may lie on another disk than its git folder.
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
    writeFileAtomic.sync(absolute, fs.readFileSync(draft), { mode: fs.statSync(draft).mode });
  }
}

function removeWithEmptyFolders(root: string, absolute: string): void {
  fs.rmSync(absolute, { force: true });
  for (const folder of ancestors(path.dirname(absolute))) {
    if (folder === root || !fs.existsSync(folder) || fs.readdirSync(folder).length > 0) return;
    fs.rmdirSync(folder);
  }
}

/**
 * Changes many files; call it under `withLock`. Every new file is complete before the first is moved into place, so a
 * full disk changes nothing, and a kill leaves each file old or new and no draft in the project. Removals come first,
 * then the rest in order.
 */
export function applyChanges(root: string, changes: readonly FileChange[]): void {
  if (changes.length === 0) return;
  const drafts = path.join(ensureStateFolder(root), 'drafts');
  fs.rmSync(drafts, { recursive: true, force: true });
  fs.mkdirSync(drafts);
  const steps = changes.map(({ path: file, content, executable }, index) => {
    const absolute = insideProject(root, file);
    checkPermission(absolute, file);
    if (content === undefined) return { absolute };
    const draft = path.join(drafts, String(index));
    prepare(draft, absolute, content, executable);
    return { absolute, draft };
  });
  for (const { absolute, draft } of steps) if (!draft) removeWithEmptyFolders(root, absolute);
  for (const { absolute, draft } of steps) if (draft) moveIntoPlace(draft, absolute);
  fs.rmSync(drafts, { recursive: true });
}
