import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '../core/hash.ts';
import { ensureStateFolder, stateFolder } from './state-folder.ts';
import { writeFile } from './write.ts';

const JOURNAL = 'unfinished-render.json';

/** Copies a project file beside the cache and returns where. Its content names the copy, so none replaces another. */
export function backUp(root: string, file: string): string {
  const original = path.join(root, file);
  const bytes = fs.readFileSync(original);
  const copy = path.join(ensureStateFolder(root), 'backups', sha256(bytes).slice(0, 12), file);
  writeFile(copy, bytes);
  fs.chmodSync(copy, fs.statSync(original).mode);
  return copy;
}

/** What a render said it was about to write, if it never finished. */
export function readJournal(root: string): string | undefined {
  const file = path.join(stateFolder(root), JOURNAL);
  return fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : undefined;
}

export function writeJournal(root: string, text: string): void {
  writeFile(path.join(ensureStateFolder(root), JOURNAL), text);
}

export function clearJournal(root: string): void {
  fs.rmSync(path.join(stateFolder(root), JOURNAL), { force: true });
}
