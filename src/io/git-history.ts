import { groupBy, remembered } from '../core/collections.ts';
import {
  type Commit,
  type FirstCommit,
  followRename,
  type History,
  type Removal,
  type Snapshot,
} from '../core/history.ts';
import { isNormal } from '../core/paths.ts';
import type { Workspace } from '../core/workspace.ts';
import { DiskWorkspace } from './disk-workspace.ts';
import { type Blob, readTree } from './git-blobs.ts';
import { readHead, stampOf } from './git-head.ts';
import { type GitLog, hasObjects, logOf, readObjects } from './git-log.ts';
import type { CommitChange } from './git-walk.ts';
import { revisionWorkspace } from './git-workspace.ts';
import { renamesSince } from './renames.ts';
import { SavedWalk } from './saved-walk.ts';

const NO_REPOSITORY = 'this folder has no git history';
const SHALLOW = 'this is a shallow clone. Fetch the history (for actions/checkout: fetch-depth: 0)';
const PARTIAL = 'this clone lacks files of earlier commits. Clone it without --filter';
/** A file that was moved back and forth must not be followed for ever. */
const MAX_RENAMES = 20;
/** Starting git costs as much as asking about this many paths, and each question as much as listing this many files. */
const MANY_PATHS = 70;
const FILES_PER_QUESTION = 40;

const unspaced = (text: string): string => text.replace(/\s+/g, '');
const headOf = ({ head }: GitLog): Commit => ({ id: head, subject: '' });
/** Git refuses a path outside the repository, and with it every other question of the batch. */
const isInside = (path: string): boolean => /^(?!\.\.(?:\/|$)|\/)[^\0]+$/.test(path);

/** A question for `originsOf` while it is being followed back. */
interface Search {
  index: number;
  file: string;
  texts: string[];
}

interface Options {
  /** Uncommitted changes are those of the index, not of the working tree. */
  staged?: boolean;
  /** The commit that the workspace shows, if it is not today's. */
  commit?: string;
  /** What `readHead` gives, if that is known already. */
  head?: string;
  /** The log may be kept in the cache. */
  savesLog?: boolean;
}

/** The history of the project that `now` shows. */
export class GitHistory implements History {
  /** Why a question got no full answer, once one has not. */
  gap?: string;
  /** What `readHead` said at the first question. */
  #head?: string;
  #log?: GitLog;
  #disk?: DiskWorkspace;
  #uncommittedRenames?: Map<string, string>;
  readonly #isAtHead = new Map<string, boolean>();
  readonly #trees = new Map<string, Map<string, Blob> | undefined>();
  readonly #workspaces = new Map<string, Workspace>();

  constructor(
    readonly root: string,
    readonly now: Workspace,
    readonly options: Options = {},
  ) {}

  /** What its answers rested on; undefined while nothing was asked. */
  get stamp(): string | undefined {
    return this.#head === undefined ? undefined : stampOf(this.#head, this.#uncommittedRenames);
  }

  originsOf(passages: readonly { file: string; texts: readonly string[] }[]): FirstCommit[] {
    const origins: FirstCommit[] = passages.map(() => 'uncommitted');
    const log = passages.length > 0 ? this.#open() : undefined;
    if (!log) return origins;
    const atHead = this.#atHead(log, [...new Set(passages.map(({ file }) => file))]);
    let searches = passages.flatMap(({ file, texts: written }, index): Search[] => {
      const head = atHead.get(file);
      const texts = written.map(unspaced);
      return head && texts.every((text) => head.body.includes(text)) ? [{ index, file: head.file, texts }] : [];
    });
    for (const { index } of searches) origins[index] = 'unknown';
    for (let hops = 0; searches.length > 0 && hops < MAX_RENAMES; hops++) {
      const changes = this.#editsOf(searches.map(({ file }) => file));
      const bodies = this.#contents(
        [...changes.values()].flat().map(({ blob }) => blob),
        unspaced,
      );
      if (this.gap) break;
      searches = searches.flatMap((search) => {
        const { index, file, texts } = search;
        const holds = ({ blob }: CommitChange): boolean => texts.every((text) => bodies.get(blob)?.includes(text));
        const first = changes.get(file)?.findLast(holds);
        // Text that a merge brought in is in no commit of its own.
        if (first || hops === 0) origins[index] = { commit: first?.commit ?? headOf(log), file };
        const renames = first?.status === 'A' ? [...log.renamesIn(first.commit)] : [];
        return renames.filter(([, to]) => to === file).map(([from]) => ({ ...search, file: from }));
      });
    }
    return origins;
  }

  existed(paths: readonly Snapshot[]): boolean[] {
    return hasObjects(this.root, this.#objectNames(paths));
  }

  textsOf(files: readonly Snapshot[]): (string | undefined)[] {
    return readObjects(this.root, this.#objectNames(files));
  }

  everyPath(): string[] {
    return this.#fromLog((log) => log.everyPath()) ?? [];
  }

  removalsOf(paths: readonly string[]): Map<string, Removal> {
    const changed = [...this.#changesTo(paths)].filter(([, changes]) => changes.length > 0);
    const log = this.#log;
    const open = changed.map(([file]) => file).filter((file) => !this.#isAtHead.has(file));
    const answers = log ? this.existed(open.map((file) => ({ commit: headOf(log), file }))) : [];
    for (const [index, file] of open.entries()) this.#isAtHead.set(file, answers[index] === true);
    const removals = changed.flatMap(([path, changes]): [string, Removal][] => {
      if (this.#isAtHead.get(path)) return [[path, {}]];
      const commit = changes.find(({ status }) => status === 'D')?.commit;
      return commit ? [[path, { commit }]] : [];
    });
    return new Map(removals);
  }

  renamedTo(path: string): string | undefined {
    let current: string | undefined = path;
    for (let hops = 0; current !== undefined && hops < MAX_RENAMES; hops++) {
      const removal: Removal | undefined = this.removalsOf([current]).get(current);
      if (!removal || !this.#log) return undefined;
      const renames: Map<string, string> = removal.commit
        ? this.#log.renamesIn(removal.commit)
        : this.#renamesSinceHead(this.#log);
      current = followRename(renames, current, this.#filesBefore(this.#log, current, removal));
      if (current !== undefined && this.now.entry(current)) return current;
    }
    return undefined;
  }

  removalFrom(file: string, has: (text: string) => boolean): Removal | undefined {
    const changes = this.#changesTo([file]).get(file) ?? [];
    if (!this.#log || changes.length === 0) return undefined;
    if (has(this.textsOf([{ commit: headOf(this.#log), file }])[0] ?? '')) return {};
    const texts = this.#contents(changes.flatMap(({ formerBlob, blob }) => [formerBlob, blob]));
    const hasIn = (blob: string): boolean => has(texts.get(blob) ?? '');
    const commit = changes.find(({ formerBlob, blob }) => hasIn(formerBlob) && !hasIn(blob))?.commit;
    return commit && { commit };
  }

  at({ id }: Commit): Workspace {
    this.#disk ??= new DiskWorkspace(this.root);
    const disk = this.#disk;
    return remembered(this.#workspaces, id, () => revisionWorkspace(disk, id));
  }

  /** Git reads every folder on the way anew for each path, so a commit that is asked about much is listed once. */
  #objectNames(paths: readonly Snapshot[]): string[] {
    for (const [id, asked] of groupBy(paths, ({ commit }) => commit.id)) {
      const isWorthListing = asked.length > MANY_PATHS + this.now.files.length / FILES_PER_QUESTION;
      if (isWorthListing) remembered(this.#trees, id, () => readTree(this.root, id));
    }
    return paths.map(({ commit, file }) => {
      const tree = isNormal(file) ? this.#trees.get(commit.id) : undefined;
      if (tree) return tree.get(file)?.id ?? '';
      return isInside(file) ? `${commit.id}:./${file}` : '';
    });
  }

  /** Undefined without git and before the first commit. */
  #open(): GitLog | undefined {
    if (this.#head !== undefined) return this.#log;
    this.#head = this.options.head ?? readHead(this.root);
    if (this.#head === '') this.gap = NO_REPOSITORY;
    const [, latest, ...replacements] = this.#head.split('\n');
    const head = this.options.commit ?? latest;
    const saved = this.options.savesLog ? new SavedWalk(this.root, replacements) : undefined;
    this.#log = head ? logOf(this.root, head, saved) : undefined;
    return this.#log;
  }

  /** Undefined, with the `gap` noted, unless the clone has the whole log. */
  #fromLog<Answer>(ask: (log: GitLog) => Answer | undefined): Answer | undefined {
    const log = this.#open();
    if (log && this.#head?.startsWith('true')) this.gap = SHALLOW;
    if (!log || this.gap) return undefined;
    const answer = ask(log);
    if (!answer) this.gap = PARTIAL;
    return answer;
  }

  #changesTo(paths: readonly string[]): Map<string, CommitChange[]> {
    return (paths.length > 0 && this.#fromLog((log) => log.changesTo(paths.filter(isInside)))) || new Map();
  }

  /** The changes that left each file with some content. */
  #editsOf(files: readonly string[]): Map<string, CommitChange[]> {
    const isEdit = (file: string, { path, status }: CommitChange): boolean => path === file && status !== 'D';
    return new Map([...this.#changesTo(files)].map(([file, all]) => [file, all.filter((each) => isEdit(file, each))]));
  }

  #contents(ids: readonly string[], convert = (text: string): string => text): Map<string, string> {
    const blobs = [...new Set(ids)].filter((id) => /[^0]/.test(id));
    const texts = readObjects(this.root, blobs);
    if (texts.includes(undefined)) this.gap = PARTIAL;
    return new Map(blobs.map((blob, index) => [blob, convert(texts[index] ?? '')]));
  }

  /** Each file's last committed path and text, also where its renaming is not committed yet. */
  #atHead(log: GitLog, files: readonly string[]): Map<string, { file: string; body: string }> {
    const commit = headOf(log);
    const isThere = this.existed(files.map((file) => ({ commit, file })));
    const formerPath = (now: string): string =>
      [...this.#renamesSinceHead(log)].find(([, to]) => to === now)?.[0] ?? '';
    const paths = files.map((file, index) => (isThere[index] ? file : formerPath(file)));
    const texts = this.textsOf(paths.map((file) => ({ commit, file })));
    return new Map(
      files.flatMap((now, index) => {
        const text = texts[index];
        return text === undefined ? [] : [[now, { file: paths[index] as string, body: unspaced(text) }]];
      }),
    );
  }

  /** How many files a folder held before its removal. */
  #filesBefore(log: GitLog, folder: string, { commit }: Removal): number {
    if (!commit) return this.at(headOf(log)).files.filter((file) => file.startsWith(`${folder}/`)).length;
    return (
      this.#changesTo([folder])
        .get(folder)
        ?.filter((change) => change.commit.id === commit.id).length ?? 0
    );
  }

  #renamesSinceHead({ head }: GitLog): Map<string, string> {
    if (this.options.commit) return new Map();
    this.#uncommittedRenames ??= renamesSince(this.root, head, this.options);
    return this.#uncommittedRenames;
  }
}
