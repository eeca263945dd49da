import fs from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { remembered } from '../core/collections.ts';
import { FileError } from '../core/errors.ts';
import { isNormal, joined } from '../core/paths.ts';
import type { Entry, FileStatus, Workspace } from '../core/workspace.ts';
import { LIMITS } from '../parse/limits.ts';
import { checkEncoding, checkSize, decodeChecked } from './decode.ts';
import { discoverFiles, discoverInBackground, filesBelow } from './discover.ts';
import { attempt, realPathIn } from './real-path.ts';
import { relativeTo } from './root.ts';
import { readLocalRecord } from './safety-net.ts';
import { openSparseWorkspace, type SparseWorkspace } from './sparse-workspace.ts';
import { noteRead } from './transaction.ts';

const NONE: ReadonlySet<string> = new Set();

/** The project as it is on disk. What a sparse checkout leaves out is read from git, so the project is whole. */
export class DiskWorkspace implements Workspace {
  #files?: string[];
  #discover = (): string[] => discoverFiles(this.root);
  #prefetch?: Promise<void>;
  #sparse?: { outside?: SparseWorkspace };
  readonly #realPaths = new Map<string, string | undefined>();
  readonly #statuses = new Map<string, FileStatus>();
  readonly #entries?: Map<string, Entry | undefined>;

  /** `root` is a real path, as `findRoot` gives it. With `isSnapshot`, each path is looked up only once. */
  constructor(
    readonly root: string,
    { isSnapshot = false } = {},
  ) {
    if (isSnapshot) this.#entries = new Map();
  }

  get files(): readonly string[] {
    const { unfetched } = this;
    this.#files ??= this.#discover().filter((file) => !unfetched.has(file));
    return this.#files;
  }

  async prefetchFiles(): Promise<void> {
    if (this.#files) return;
    this.#prefetch ??= discoverInBackground(this.root).then((discover) => {
      this.#discover = discover;
    });
    await this.#prefetch;
  }

  /** The files that are neither checked out nor fetched. */
  get unfetched(): ReadonlySet<string> {
    return this.#outside?.unfetched ?? NONE;
  }

  entry(path: string): Entry | undefined {
    return this.#entries ? remembered(this.#entries, path, () => this.#lookUp(path)) : this.#lookUp(path);
  }

  list(folder: string): string[] {
    const files = this.realPath(folder) === undefined ? [] : filesBelow(this.root, folder.replace(/\/$/, ''));
    return this.#outside ? [...new Set([...files, ...this.#outside.list(folder)])].sort() : files;
  }

  realPath(path: string): string | undefined {
    const real = realPathIn(this.root, path);
    const further = real && this.#outside?.realPath(real);
    return further && further !== real ? realPathIn(this.root, further) : real;
  }

  read(path: string): string | undefined {
    const bytes = this.readEncoded(path);
    return bytes && decodeChecked(bytes);
  }

  readEncoded(path: string): Uint8Array | undefined {
    const bytes = this.#readUpTo(path, LIMITS.textBytes);
    if (bytes) checkEncoding(path, bytes);
    return bytes;
  }

  readBytes(path: string): Uint8Array | undefined {
    return this.#readUpTo(path, LIMITS.binaryBytes);
  }

  statusOf(path: string): FileStatus | undefined {
    const entry = this.entry(path);
    const isInside = entry?.type === 'file' && !entry.link && this.#realPathOnce(dirname(path)) !== undefined;
    return isInside && !entry.sparse ? this.#statuses.get(path) : undefined;
  }

  readLocalRecord(): string | undefined {
    return readLocalRecord(this.root);
  }

  #lookUp(path: string): Entry | undefined {
    const absolute = this.#absolute(path);
    if (path.includes('..') && relativeTo(this.root, absolute) === undefined) return undefined;
    const own = attempt(() => fs.lstatSync(absolute, { throwIfNoEntry: false }));
    if (!own) {
      noteRead(this.root, absolute, null);
      return this.#entryOutside(path);
    }
    const stats = own.isSymbolicLink() ? attempt(() => fs.statSync(absolute)) : own;
    this.#statuses.set(path, { size: own.size, mtimeMs: own.mtimeMs, ctimeMs: own.ctimeMs, ino: own.ino });
    const entry: Entry = {
      type: stats?.isFile() ? 'file' : stats?.isDirectory() ? 'directory' : 'other',
      size: stats?.isFile() ? stats.size : 0,
      // Windows has no such bit, and must not be told that every script lacks it.
      executable: process.platform === 'win32' || ((stats?.mode ?? 0) & 0o111) !== 0,
    };
    return own.isSymbolicLink() ? { ...entry, link: fs.readlinkSync(absolute) } : entry;
  }

  #realPathOnce(path: string): string | undefined {
    return remembered(this.#realPaths, path, () => this.realPath(path));
  }

  #absolute(path: string): string {
    return sep === '/' && this.root !== '/' && isNormal(path) ? `${this.root}/${path}` : join(this.root, path);
  }

  /** A link that is left out may lead to a file that is checked out. */
  #entryOutside(path: string): Entry | undefined {
    const outside = this.#outside?.entry(path);
    if (!this.#outside || (outside && outside.type !== 'other')) return outside;
    const real = this.realPath(path);
    const target =
      real === undefined || real === path || !attempt(() => fs.statSync(join(this.root, real)))
        ? undefined
        : this.entry(real);
    return target ? { ...outside, ...target, sparse: 'in-git' } : outside;
  }

  get #outside(): SparseWorkspace | undefined {
    this.#sparse ??= { outside: openSparseWorkspace(this.root) };
    return this.#sparse.outside;
  }

  #readUpTo(path: string, limit: number): Uint8Array | undefined {
    const entry = this.entry(path);
    if (entry?.type !== 'file') return undefined;
    if (entry.sparse) {
      const real = this.realPath(path) ?? path;
      return real === path ? this.#outside?.readBytes(path) : this.#readUpTo(real, limit);
    }
    // A link out of the project could put any file of this machine into a report.
    const place = entry.link === undefined ? dirname(path) : path;
    const real = this.#realPathOnce(place);
    if (real === undefined) return undefined;
    checkSize(path, entry.size, limit);
    try {
      const absolute = this.#absolute(path);
      const bytes = fs.readFileSync(absolute);
      const isDirect = real === place;
      noteRead(
        this.root,
        isDirect ? absolute : this.#absolute(place === path ? real : joined(real, basename(path))),
        bytes,
      );
      return bytes;
    } catch (error) {
      throw new FileError(path, 'unreadable', `The file cannot be read (${(error as NodeJS.ErrnoException).code}).`);
    }
  }
}
