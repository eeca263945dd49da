import { groupBy, remembered } from '../core/collections.ts';
import type { Commit } from '../core/history.ts';
import { folderOf, foldersDownTo } from '../core/paths.ts';
import { normalise } from '../core/text.ts';
import { gitBytes, gitRecords } from './git.ts';
import { type CommitChange, readChanges, type Walk } from './git-walk.ts';
import type { SavedWalk } from './saved-walk.ts';

/**
 * On 10,000 commits a walk for a few paths costs a third as much as reading every change, and one for 20 nearly as
 * much. A second question is seldom the last, because renames are followed, so it is answered by reading everything.
 */
const MAX_PATHS = 8;

/** The changes that lead up to one commit, read as far as they are asked for. */
export class GitLog {
  readonly #byPath = new Map<string, CommitChange[]>();
  readonly #renames = new Map<string, Map<string, string>>();
  #walk?: Walk;
  #byFile?: Map<string, CommitChange[]>;
  #folders?: Set<string>;
  #deleting?: Set<string>;

  constructor(
    readonly root: string,
    readonly head: string,
    readonly saved?: SavedWalk,
  ) {}

  /** The changes at or below each path, newest first. Undefined if git cannot read the commits. */
  changesTo(paths: readonly string[]): Map<string, CommitChange[]> | undefined {
    this.#restore();
    const open = [...new Set(paths)].filter((path) => !this.#isWalked(path));
    if (open.length > 0 && !this.#read(this.#walk || open.length > MAX_PATHS ? [] : open)) return undefined;
    return new Map(paths.map((path) => [path, remembered(this.#byPath, path, () => this.#atOrBelow(path))]));
  }

  /** Every file and folder that a commit changed. Undefined if git cannot read the commits. */
  everyPath(): string[] | undefined {
    this.#restore();
    if (this.#walk?.paths.length !== 0 && !this.#read([])) return undefined;
    return [...(this.#byFile?.keys() ?? []), ...(this.#folders ?? [])];
  }

  #restore(): void {
    const walk = this.#walk ? undefined : this.saved?.upTo(this.head);
    if (walk) this.#index(walk);
  }

  /** Returns whether git could read the commits. */
  #read(paths: readonly string[]): boolean {
    const changes = readChanges(this.root, this.head, paths);
    if (!changes) return false;
    this.#index({ paths, changes });
    this.saved?.save(this.head, { paths, changes });
    return true;
  }

  #index(walk: Walk): void {
    this.#walk = walk;
    this.#byFile = groupBy(walk.changes, ({ path }) => path);
    this.#folders = new Set([...new Set([...this.#byFile.keys()].map(folderOf))].flatMap(foldersDownTo));
  }

  #isWalked(path: string): boolean {
    const { paths } = this.#walk ?? {};
    return paths !== undefined && (paths.length === 0 || foldersDownTo(path).some((each) => paths.includes(each)));
  }

  #atOrBelow(path: string): CommitChange[] {
    if (!this.#folders?.has(path)) return this.#byFile?.get(path) ?? [];
    const start = `${path}/`;
    return this.#walk?.changes.filter((change) => change.path === path || change.path.startsWith(start)) ?? [];
  }

  /** A commit that deletes nothing renames nothing. Only a walk that read everything can tell. */
  #mayRename(id: string): boolean {
    if (this.#walk?.paths.length !== 0) return true;
    this.#deleting ??= new Set(this.#walk.changes.flatMap(({ status, commit }) => (status === 'D' ? commit.id : [])));
    return this.#deleting.has(id);
  }

  /** The files that one commit renamed: old path to new. One empty file is like any other, so none counts. */
  renamesIn({ id }: Commit): Map<string, string> {
    return remembered(this.#renames, id, () => {
      if (!this.#mayRename(id)) return new Map();
      const args = ['diff-tree', '-z', '-r', '--no-commit-id', '--relative', '--name-status', '--find-renames'];
      const records = gitRecords(this.root, [...args, '--no-rename-empty', '--diff-filter=R', id]) ?? [];
      const renames = new Map<string, string>();
      for (let index = 0; index < records.length; index += 3)
        renames.set(records[index + 1] ?? '', records[index + 2] ?? '');
      return renames;
    });
  }
}

let latest: GitLog | undefined;

/** The log of a commit. It never changes, so an editor or a watcher keeps it from one check to the next. */
export function logOf(root: string, head: string, saved?: SavedWalk): GitLog {
  if (latest?.root !== root || latest.head !== head) latest = new GitLog(root, head, saved);
  return latest;
}

/** Names are one to a line, so a name with a line break cannot be asked for. */
function catFile(root: string, format: string, names: readonly string[]): Buffer {
  const input = names.map((name) => `${/[\n\0]/.test(name) ? '' : name}\n`).join('');
  return (names.length > 0 && gitBytes(root, ['cat-file', '--buffer', format], input)) || Buffer.alloc(0);
}

/** Whether git has each object, such as a blob's id or `COMMIT:./PATH`. One process answers for all. */
export function hasObjects(root: string, names: readonly string[]): boolean[] {
  const asked = [...new Set(names)].filter(Boolean);
  const lines = catFile(root, '--batch-check=%(objectsize)', asked).toString().split('\n');
  const found = new Set(asked.filter((_, index) => /^\d+$/.test(lines[index] ?? '')));
  return names.map((name) => found.has(name));
}

/** The text of each object; undefined for an absent one. */
export function readObjects(root: string, names: readonly string[]): (string | undefined)[] {
  const output = catFile(root, '--batch=%(objectsize)', names);
  let offset = 0;
  return names.map(() => {
    const start = output.indexOf('\n', offset) + 1;
    if (start === 0) return undefined;
    const header = output.toString('latin1', offset, start - 1);
    offset = start;
    if (!/^\d+$/.test(header)) return undefined;
    offset += Number(header) + 1;
    return normalise(output.toString('utf8', start, offset - 1));
  });
}
