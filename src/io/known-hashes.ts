import type { FileStatus } from '../core/workspace.ts';
import { CacheFile } from './cache-file.ts';

type Known = [path: string, size: number, modified: number, changed: number, inode: number, hash: string];

/** A file system's clock may tick as seldom as this, and a second save within one tick would leave the times alone. */
const TICK_MS = 2000;

/**
 * The hashes of the texts that earlier runs read. As in git's index, a file counts as unchanged while its size, inode
 * and both its times are. No program can set the time of the last change back.
 */
export class KnownHashes {
  readonly #file: CacheFile<Known[]>;
  readonly #earlier = new Map<string, Known>();
  readonly #used = new Map<string, Known>();
  readonly #settledBefore = Date.now() - TICK_MS;
  #hasLearnt = false;

  constructor(root: string, name: string) {
    this.#file = new CacheFile(root, name, '');
    for (const known of this.#file.read() ?? []) this.#earlier.set(known[0], known);
  }

  get(path: string, { size, mtimeMs, ctimeMs, ino }: FileStatus): string | undefined {
    const known = this.#earlier.get(path);
    if (!known || known[1] !== size || known[2] !== mtimeMs || known[3] !== ctimeMs || known[4] !== ino)
      return undefined;
    this.#used.set(path, known);
    return known[5];
  }

  /** `status` is from before the file was read. */
  learn(path: string, { size, mtimeMs, ctimeMs, ino }: FileStatus, hash: string): void {
    if (Math.max(mtimeMs, ctimeMs) >= this.#settledBefore) return;
    this.#used.set(path, [path, size, mtimeMs, ctimeMs, ino, hash]);
    this.#hasLearnt = true;
  }

  /** Keeps only what this run used, so the file does not grow. */
  save(): void {
    if (this.#hasLearnt) this.#file.write([...this.#used.values()]);
  }

  forget(): void {
    this.#file.remove();
  }
}
