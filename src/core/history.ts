import type { Workspace } from './workspace.ts';

export interface Commit {
  /** The full hash. */
  id: string;
  subject: string;
}

/** A path in a commit. */
export interface Snapshot {
  commit: Commit;
  file: string;
}

/** The commit that first held some text, and the file's path then. `unknown`: it is committed, but the clone lacks that past. */
export type FirstCommit = Snapshot | 'uncommitted' | 'unknown';

export interface Removal {
  /** Absent while the removal is only in the index or the working tree. */
  commit?: Commit;
}

/**
 * A read-only view of the commits that lead up to a project. Paths are relative to the root, as in a `Workspace`.
 * Git runs only when something is asked, and each call may walk all commits: collect the questions and ask once.
 */
export interface History {
  /**
   * For each file, the first commit in which it held all of some texts, however they were spaced or wrapped.
   * A file that was renamed is followed back.
   */
  originsOf(passages: readonly { file: string; texts: readonly string[] }[]): FirstCommit[];
  /** Whether each path was a file or a folder in its commit. */
  existed(paths: readonly Snapshot[]): boolean[];
  /** The text of each file in its commit. */
  textsOf(files: readonly Snapshot[]): (string | undefined)[];
  /** Every file and folder that any commit had. It reads the whole log. */
  everyPath(): string[];
  /** Of files and folders that are absent now, those that were once committed, each with its latest removal. */
  removalsOf(paths: readonly string[]): Map<string, Removal>;
  /** Where a removed file or folder is now, if git sees it as renamed, in however many steps. */
  renamedTo(path: string): string | undefined;
  /** The latest edit after which a file no longer has something, such as a script. Undefined if it never had it. */
  removalFrom(file: string, has: (text: string) => boolean): Removal | undefined;
  /** The project as it was at a commit. */
  at(commit: Commit): Workspace;
}

/** The revision that `--since` names. */
export interface Revision {
  /** As the user wrote it. */
  revision: string;
  /** Its full hash. */
  commit: string;
  /** Path at the revision to path now. */
  renames: ReadonlyMap<string, string>;
}

/** The new path of a file, or of a folder if most of its `files` were renamed and all of those went to one folder. */
export function followRename(renames: ReadonlyMap<string, string>, path: string, files: number): string | undefined {
  const folders = [...renames]
    .filter(([from]) => from.startsWith(`${path}/`))
    .map(([from, to]) => (to.endsWith(from.slice(path.length)) ? to.slice(0, path.length - from.length) : undefined));
  const [folder, ...rivals] = new Set(folders);
  return renames.get(path) ?? (rivals.length === 0 && folders.length * 2 > files ? folder : undefined);
}
