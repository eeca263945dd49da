import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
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

/** Writes the new content to `draft`, with the mode and the owner of the file that it will replace. */
function prepare(draft: string, absolute: string, content: string | Uint8Array, executable?: boolean): void {
  const old = fs.existsSync(absolute) ? fs.statSync(absolute) : undefined;
  // Only what replaces something has to survive a power cut: a new file can be rendered again.
  fs.writeFileSync(draft, content, { mode: executable ? 0o777 : 0o666, flush: !!old });
  if (!old) return;
  const whereReadable = (old.mode & 0o444) >> 2;
  fs.chmodSync(draft, executable === undefined ? old.mode : (old.mode & ~0o111) | (executable ? whereReadable : 0));
  if (process.getuid?.() === 0) fs.chownSync(draft, old.uid, old.gid);
}

/** Replaces a file in one step, keeping its mode and any link to it. For a path that the user named. */
export function writeFile(absolute: string, content: string | Uint8Array, executable?: boolean): void {
  const stats = fs.statSync(absolute, { throwIfNoEntry: false });
  // Renaming onto a device, such as /dev/stdout, would replace the device.
  if (stats && !stats.isFile()) {
    fs.writeFileSync(absolute, content);
    return;
  }
  const real = stats ? fs.realpathSync.native(absolute) : absolute;
  fs.mkdirSync(path.dirname(real), { recursive: true });
  const draft = path.join(path.dirname(real), `.agentlint-${randomUUID()}.tmp`);
  try {
    prepare(draft, real, content, executable);
    fs.renameSync(draft, real);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** The absolute path that a project's file really has. Throws if that is outside the project. */
export function insideProject(root: string, file: string): string {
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

function moveIntoPlace(draft: string, absolute: string): void {
  fs.mkdirSync(path.dirname(absolute), { recursive: true });
  try {
    fs.renameSync(draft, absolute);
  } catch (error) {
    // A linked worktree may lie on another disk than its git folder.
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
    writeFile(absolute, fs.readFileSync(draft), (fs.statSync(draft).mode & 0o111) !== 0);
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
