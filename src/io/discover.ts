import fs from 'node:fs';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { git, gitInBackground, recordsIn } from './git.ts';

const NEVER_ENTERED = new Set(['.git', 'node_modules']);
const IN_NODE_MODULES = /(^|\/)node_modules\//;

interface IgnoreFile {
  prefix: string;
  patterns: Ignore;
}

const LIST = ['ls-files', '-z', '-t', '--cached', '--deleted', '--others', '--exclude-standard'];

function filesFrom(root: string, listing: string | undefined): string[] {
  const records = recordsIn(listing);
  // Nothing is listed either when an enclosing repository ignores this folder.
  if (!records?.length) return walk(root, '', []).sort();
  const files = new Set(records.map((record) => record.slice(2)));
  for (const record of records) if (record[0] === 'R') files.delete(record.slice(2));
  return [...files].filter((file) => !file.endsWith('/') && !IN_NODE_MODULES.test(file)).sort();
}

/** The project's files as git sees them, or as it would if this were a repository. */
export function discoverFiles(root: string): string[] {
  return filesFrom(root, git(root, LIST));
}

/** Resolves, once git has answered, to what gives the result of `discoverFiles`. */
export async function discoverInBackground(root: string): Promise<() => string[]> {
  const listing = await gitInBackground(root, LIST);
  return () => filesFrom(root, listing);
}

/** Every file below a root-relative folder, whether ignored or not. */
export function filesBelow(root: string, folder: string): string[] {
  return walk(root, folder && `${folder}/`).sort();
}

function entriesOf(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    // Git, too, passes over a folder that it cannot open.
    return [];
  }
}

function walk(root: string, prefix: string, inherited?: readonly IgnoreFile[]): string[] {
  const entries = entriesOf(path.join(root, prefix));
  let ignoreFiles = inherited;
  if (inherited && entries.some((entry) => entry.name === '.gitignore' && entry.isFile())) {
    const text = fs.readFileSync(path.join(root, prefix, '.gitignore'), 'utf8');
    ignoreFiles = [
      { prefix, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) },
      ...inherited,
    ];
  }
  return entries.flatMap((entry) => {
    const name = prefix + entry.name + (entry.isDirectory() ? '/' : '');
    if (NEVER_ENTERED.has(entry.name) || isIgnored(name, ignoreFiles ?? [])) return [];
    return entry.isDirectory() ? walk(root, name, ignoreFiles) : [name];
  });
}

/** The deepest .gitignore with an opinion decides. */
function isIgnored(name: string, ignoreFiles: readonly IgnoreFile[]): boolean {
  for (const { prefix, patterns } of ignoreFiles) {
    const { ignored, unignored } = patterns.test(name.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}
