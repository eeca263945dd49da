import { groupBy } from '../core/collections.ts';
import type { Commit } from '../core/history.ts';
import { CacheFile } from './cache-file.ts';
import { git } from './git.ts';
import { type CommitChange, readChanges, type Walk } from './git-walk.ts';

type SavedChange = [path: string, status: string, formerBlob: string, blob: string];

interface Saved {
  head: string;
  paths: readonly string[];
  commits: [commit: Commit, changes: SavedChange[]][];
}

/** Reading this many newer commits again takes less time than writing the file anew. */
const MAX_UNSAVED = 200;
/** About 75 MB. */
const MAX_CHANGES = 500_000;

/** The last walk through the log, kept between runs. A commit hook sees a new `HEAD` each time, on the same past. */
export class SavedWalk {
  readonly #file: CacheFile<Saved>;

  /** `replacements` are the commits of `git replace`, which give an unchanged id another past. */
  constructor(
    readonly root: string,
    replacements: readonly string[],
  ) {
    this.#file = new CacheFile(root, 'log', JSON.stringify([root, replacements]));
  }

  /** What the same walk from `head` would give. Undefined if that cannot be told from the saved one. */
  upTo(head: string): Walk | undefined {
    const saved = this.#file.read();
    const between = saved && this.#commitsBetween(saved.head, head);
    if (!saved || !between) return undefined;
    const { paths } = saved;
    const changes = between.size > 0 ? readChanges(this.root, head, paths, saved.head) : [];
    if (!changes) return undefined;
    for (const [commit, own] of saved.commits.filter(([{ id }]) => !between.has(id)))
      for (const each of own)
        changes.push({ commit, path: each[0], status: each[1], formerBlob: each[2], blob: each[3] });
    if (between.size > MAX_UNSAVED) this.save(head, { paths, changes });
    return { paths, changes };
  }

  save(head: string, { paths, changes }: Walk): void {
    if (changes.length > MAX_CHANGES) return;
    const packed = ({ path, status, formerBlob, blob }: CommitChange): SavedChange => [path, status, formerBlob, blob];
    const byCommit = [...groupBy(changes, ({ commit }) => commit)];
    this.#file.write({ head, paths, commits: byCommit.map(([commit, own]) => [commit, own.map(packed)]) });
  }

  /**
   * The commits that only one of the two has, if each has a single parent. A merge would sort its branch's commits
   * in among the older ones, by their dates.
   */
  #commitsBetween(earlier: string, head: string): Set<string> | undefined {
    const listing = earlier === head ? '' : git(this.root, ['rev-list', '--parents', `${earlier}...${head}`, '--']);
    const lines = listing?.match(/.+/g)?.map((line) => line.split(' ')) ?? [];
    if (listing === undefined || lines.some(({ length }) => length !== 2)) return undefined;
    return new Set(lines.map(([id = '']) => id));
  }
}
