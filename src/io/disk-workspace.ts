import fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { remembered } from '../core/collections.ts';
import { FileError } from '../core/errors.ts';
import type { Entry, Workspace } from '../core/workspace.ts';
import { LIMITS } from '../parse/limits.ts';
import { checkSize, decode } from './decode.ts';
import { discoverFiles, filesBelow } from './discover.ts';
import { relativeTo } from './root.ts';

const MAX_LINK_HOPS = 40;

/** Undefined for a path that is absent or cannot be one, such as a file's child or a name that is too long. */
function attempt<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** Like `realpath`, but the end of the path, or a link's target, need not exist. */
function resolveLinks(absolute: string, hops = 0): string | undefined {
  const real = attempt(() => fs.realpathSync.native(absolute));
  if (real || hops > MAX_LINK_HOPS) return real;
  const parent = resolveLinks(dirname(absolute), hops);
  if (!parent) return undefined;
  const here = join(parent, absolute.slice(dirname(absolute).length));
  const target = attempt(() => fs.readlinkSync(here));
  return target === undefined ? here : resolveLinks(resolve(parent, target), hops + 1);
}

/** The project as it is on disk. */
export class DiskWorkspace implements Workspace {
  #files?: string[];
  readonly #realPaths = new Map<string, string | undefined>();

  /** `root` is a real path, as `findRoot` gives it. */
  constructor(readonly root: string) {}

  get files(): readonly string[] {
    this.#files ??= discoverFiles(this.root);
    return this.#files;
  }

  entry(path: string): Entry | undefined {
    const absolute = join(this.root, path);
    if (path.includes('..') && relativeTo(this.root, absolute) === undefined) return undefined;
    const own = attempt(() => fs.lstatSync(absolute, { throwIfNoEntry: false }));
    if (!own) return undefined;
    const stats = own.isSymbolicLink() ? attempt(() => fs.statSync(absolute)) : own;
    const entry: Entry = {
      type: stats?.isFile() ? 'file' : stats?.isDirectory() ? 'directory' : 'other',
      size: stats?.isFile() ? stats.size : 0,
      // Windows has no such bit, and must not be told that every script lacks it.
      executable: process.platform === 'win32' || ((stats?.mode ?? 0) & 0o111) !== 0,
    };
    return own.isSymbolicLink() ? { ...entry, link: fs.readlinkSync(absolute) } : entry;
  }

  list(folder: string): string[] {
    return this.realPath(folder) === undefined ? [] : filesBelow(this.root, folder.replace(/\/$/, ''));
  }

  realPath(path: string): string | undefined {
    const real = resolveLinks(join(this.root, path));
    return real === undefined ? undefined : relativeTo(this.root, real);
  }

  read(path: string): string | undefined {
    const bytes = this.#readUpTo(path, LIMITS.textBytes);
    return bytes && decode(path, bytes);
  }

  readBytes(path: string): Uint8Array | undefined {
    return this.#readUpTo(path, LIMITS.binaryBytes);
  }

  #readUpTo(path: string, limit: number): Uint8Array | undefined {
    const entry = this.entry(path);
    if (entry?.type !== 'file') return undefined;
    // A link out of the project could put any file of this machine into a report.
    const place = entry.link === undefined ? dirname(path) : path;
    if (remembered(this.#realPaths, place, () => this.realPath(place)) === undefined) return undefined;
    checkSize(path, entry.size, limit);
    try {
      return fs.readFileSync(join(this.root, path));
    } catch (error) {
      throw new FileError(path, 'unreadable', `The file cannot be read (${(error as NodeJS.ErrnoException).code}).`);
    }
  }
}
