import type { Config } from '../config/schema.ts';
import { remembered } from '../core/collections.ts';
import type { FileProblem } from '../core/errors.ts';
import { sha256 } from '../core/hash.ts';
import { normalise } from '../core/text.ts';
import type { Workspace } from '../core/workspace.ts';
import { readLog } from '../parse/json-lines.ts';
import { Source } from '../parse/source.ts';
import { classifyOnce } from './classify.ts';
import type { Artifact, Kind, Reader } from './define.ts';
import { type Extractions, extract, extractAll, problemOf, runsOn } from './extract.ts';
import { cachedIn, type FactCache } from './fact-cache.ts';

const isLog = (path: string): boolean => path.endsWith('.jsonl');

/** The project index: facts about every artifact, extracted on first use. */
export class Project {
  /** The files that were asked for and could not be analysed. */
  readonly problems = new Map<string, FileProblem>();
  readonly #cache: FactCache;
  readonly #raw = new Map<string, string | undefined>();
  readonly #lines = new Map<string, string[]>();
  readonly #keys = new Map<string, string | undefined>();
  readonly #opened = new Map<string, { key: string; extractions: Extractions } | undefined>();
  readonly #kinds = new Map<string, Kind[]>();
  readonly #derived = new Map<unknown, unknown>();
  #candidates?: Map<string, Kind[]>;
  #lastSource?: Source;

  constructor(
    readonly workspace: Workspace,
    readonly config: Config,
    cache: FactCache = new Map(),
  ) {
    this.#cache = cache;
  }

  /** Every file that git does not ignore, whether an artifact or not. */
  get files(): readonly string[] {
    return this.workspace.files;
  }

  /** The kinds that each file may be, by its path alone. */
  get candidates(): ReadonlyMap<string, Kind[]> {
    this.#candidates ??= classifyOnce(this.files, this.config, this.#cache);
    return this.#candidates;
  }

  /** The artifacts of a kind, or a reader's facts about all the kinds it runs on, in path order. */
  all<Facts>(reader: Kind<Facts> | Reader<Facts>): Artifact<Facts>[] {
    return remembered(this.#derived, reader, () => {
      const artifacts: Artifact<Facts>[] = [];
      this.candidates.forEach((candidates, path) => {
        const applies = 'globs' in reader ? candidates.includes(reader) : runsOn(reader, this.kindsOf(path));
        const facts = applies ? this.facts(reader, path) : undefined;
        if (facts !== undefined) artifacts.push({ path, facts });
      });
      return artifacts;
    }) as Artifact<Facts>[];
  }

  /** The kinds that a file is, by its path and its content. */
  kindsOf(path: string): readonly Kind[] {
    const isOfKind = (kind: Kind): boolean => this.facts(kind, path) !== undefined;
    return remembered(this.#kinds, path, () => (this.candidates.get(path) ?? []).filter(isOfKind));
  }

  /** Any file's facts. Undefined if it is absent or unreadable, or if the reader finds nothing. */
  facts<Facts>(reader: Reader<Facts>, path: string): Facts | undefined {
    const opened = this.#opened.get(path) ?? this.#open(path);
    if (!opened) return undefined;
    let extraction = opened.extractions[reader.id];
    if (!extraction || extraction.stamp !== reader.stamp) {
      extraction = extract(reader, this.#source(path), this.config);
      opened.extractions = { ...opened.extractions, [reader.id]: extraction };
      this.#cache.set(opened.key, opened.extractions);
    }
    if (extraction.problem) this.#note(path, extraction.problem);
    return extraction.facts as Facts | undefined;
  }

  /** A file's text without a BOM and with `\n` line endings. Undefined if it is absent or unreadable. */
  text(path: string): string | undefined {
    const raw = this.raw(path);
    return raw === undefined ? undefined : normalise(raw);
  }

  /** The lines of `text`; none if there is none. */
  lines(path: string): readonly string[] {
    return remembered(this.#lines, path, () => this.text(path)?.split('\n') ?? []);
  }

  /** A file's text as saved. */
  raw(path: string): string | undefined {
    return remembered(this.#raw, path, () => {
      try {
        return isLog(path) ? readLog(this.workspace, path) : this.workspace.read(path);
      } catch (error) {
        this.#note(path, problemOf(error));
        return undefined;
      }
    });
  }

  /** Under which a file's facts are cached. Undefined if it is absent or unreadable. */
  keyOf(path: string): string | undefined {
    return remembered(this.#keys, path, () => {
      const hash = isLog(path) ? undefined : this.workspace.hashOf?.(path);
      if (hash) return `${hash} ${path}`;
      const raw = this.raw(path);
      return raw === undefined ? undefined : `${sha256(raw)} ${path}`;
    });
  }

  /** Computes a cross-file model once, however many rules ask. The function itself is the key. */
  derive<T>(compute: (project: Project) => T): T {
    return remembered(this.#derived, compute, () => compute(this)) as T;
  }

  /** See `cachedIn`. */
  cached<T>(name: string, inputs: readonly unknown[], compute: () => T): T {
    return cachedIn(this.#cache, name, inputs, compute);
  }

  /** Returns the same project, with the same facts, in which these files cannot be read. */
  without(files: ReadonlySet<string>): Project {
    const { workspace } = this;
    const view: Workspace = {
      files: workspace.files,
      entry: (path) => workspace.entry(path),
      list: (folder) => workspace.list(folder),
      realPath: (path) => workspace.realPath(path),
      read: (path) => (files.has(path) ? undefined : workspace.read(path)),
      readBytes: (path) => (files.has(path) ? undefined : workspace.readBytes(path)),
    };
    const project = new Project(view, this.config, this.#cache);
    project.#candidates = this.#candidates;
    for (const [path, problem] of this.problems) project.#note(path, problem);
    return project;
  }

  #open(path: string): { key: string; extractions: Extractions } | undefined {
    return remembered(this.#opened, path, () => {
      const key = this.keyOf(path);
      if (key === undefined) return undefined;
      let extractions = this.#cache.get(key);
      if (!extractions) {
        extractions = extractAll(this.#source(path), this.candidates.get(path) ?? [], this.config);
        this.#cache.set(key, extractions);
      }
      return { key, extractions };
    });
  }

  /** Only the latest tree is kept, because a tree is many times the size of its text. */
  #source(path: string): Source {
    if (this.#lastSource?.path !== path) this.#lastSource = new Source(path, this.raw(path) ?? '');
    return this.#lastSource;
  }

  #note(path: string, problem: FileProblem): void {
    if (!this.problems.has(path)) this.problems.set(path, problem);
  }
}
