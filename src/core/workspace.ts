export interface Entry {
  /** Of what a link points at. `other` is a dangling link, a device or the like. */
  type: 'file' | 'directory' | 'other';
  size: number;
  executable: boolean;
  /** The target as written, when the path itself is a symbolic link. */
  link?: string;
  /** A sparse checkout leaves it out. It is read from git, unless a partial clone has not fetched it either. */
  sparse?: 'in-git' | 'unfetched';
}

/** What the file system says of a file, as `stat` names it. */
export type FileStatus = Readonly<Record<'size' | 'mtimeMs' | 'ctimeMs' | 'ino', number>>;

/**
 * A read-only view of a project: the disk, git's index, a revision or an editor's buffers.
 * Paths are relative to the root, with `/`. Nothing outside the root can be seen through it.
 */
export interface Workspace {
  /** Every file that git does not ignore, sorted. */
  readonly files: readonly string[];
  /** Starts to find `files`, so that other work can be done meanwhile. */
  prefetchFiles?(): Promise<void>;
  /** Also sees ignored paths. */
  entry(path: string): Entry | undefined;
  /** Every file below a folder, ignored ones included, sorted. */
  list(folder: string): string[];
  /** Where a path, existing or not, leads through symbolic links; undefined if that is outside the project. */
  realPath(path: string): string | undefined;
  /** The text as saved, with its BOM and line endings; undefined if there is no such file. Throws `FileError`. */
  read(path: string): string | undefined;
  /** Like `read`, for files that need not be text. */
  readBytes(path: string): Uint8Array | undefined;
  /** What `read` gives, as UTF-8. A file whose facts are cached is only hashed, and need not be decoded. */
  readEncoded?(path: string): Uint8Array | undefined;
  /** The SHA-256 of the text that `read` gives, if it gives one, from a workspace that has to hash it anyway. */
  hashOf?(path: string): string | undefined;
  /** Of a file on disk that `read` would open. */
  statusOf?(path: string): FileStatus | undefined;
  /** A file changed between `hashOf` and `read`, so nothing that was computed from it may be kept. */
  readonly isTorn?: boolean;
  /** The record of the ignored output that was rendered in this checkout. */
  readLocalRecord?(): string | undefined;
  /** In git's index only: the file in the working tree, if that differs. */
  readUnstaged?(path: string): Uint8Array | undefined;
}
