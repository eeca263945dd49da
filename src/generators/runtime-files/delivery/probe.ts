// Asks the load model who would get what, on small samples, so that the answer costs the same for 5 rules and for 500.
import { remembered } from '../../../core/collections.ts';
import { foldersDownTo, joined } from '../../../core/paths.ts';
import type { Loading } from '../../../loading/define.ts';
import { instructionSettings } from '../../../loading/instruction-settings.ts';
import { loadingOf } from '../../../loading/load.ts';
import { Source } from '../../../parse/source.ts';
import type { FactCache } from '../../../project/fact-cache.ts';
import { Project } from '../../../project/project.ts';
import type { Activation, Runtime } from '../../../runtimes/define.ts';
import { pathInRoot } from '../../../sources/define.ts';
import type { PlanContext } from '../../define.ts';
import type { Codec } from '../codec.ts';
import { jobFor } from '../job.ts';
import { blockFile } from '../routes.ts';
import type { Audience } from './audience.ts';
import type { OutputPlace } from './define.ts';
import { placed } from './places.ts';
import { SampleWorkspace, type Texts } from './sample-workspace.ts';
import { type UserText, userTextOf } from './user-text.ts';

const SAMPLE_FOLDER = 'agentgen-sample';
const SAMPLE_FILE = 'sample.ts';
/** A comment in the body decides nothing about loading, and only the full Markdown parser reads one. */
const NOTICE = /(?<=\n\n)<!--[^<>\n]*-->\n\n/;

/** What decides who loads an item, besides its place. */
export interface Sort {
  codec: Codec;
  /** Of a rule, as seen from the root. */
  activation?: Activation;
  isInPackage?: boolean;
}

/** Who gets the items of one sort that lie in one place. */
export interface Reach {
  readers: Runtime[];
  /** Those that load it in every session, although it should wait for a file or a request. */
  early: Runtime[];
}

/** What the readers get of a folder's instruction files. */
export interface Arrivals {
  /** Returns how often a reader gets these files, all together. */
  times(reader: Runtime, ...files: string[]): number;
  /** Returns why a reader passes over a file, as in "AGENTS.md is read in its place". */
  whyNot(reader: Runtime, file: string): string | undefined;
}

export class Probe {
  readonly #facts: FactCache = new Map();
  readonly #realPaths = new Map<string, string | undefined>();
  readonly #reaches = new Map<string, Reach>();
  readonly #mergers = new Map<string, Runtime[]>();
  #tracked?: Set<string>;

  constructor(
    readonly context: PlanContext,
    readonly audience: Audience,
  ) {}

  realPath(path: string): string {
    return remembered(this.#realPaths, path, () => this.context.project.workspace.realPath(path)) ?? path;
  }

  /** Returns every path in a folder at which one of the readers looks for instructions. */
  instructionFiles(base: string): string[] {
    const { project } = this.context;
    const paths = this.audience.readers.flatMap((reader) => {
      const { files, nested } = instructionSettings(project, reader);
      const names = [...(base === '' ? files : nested), ...(reader.instructions.fallback ?? [])];
      return [blockFile(reader, project.config, base) ?? [], names.map((name) => base + name)].flat();
    });
    return [...new Set(paths)].filter((path) => project.workspace.entry(path)?.type !== 'directory');
  }

  /** Returns the user's part of an instruction file. One that git ignores has none, or clones would plan otherwise. */
  userText(file: string): UserText | undefined {
    const { project } = this.context;
    this.#tracked ??= new Set(project.workspace.files);
    return this.#tracked.has(this.realPath(file)) ? userTextOf(project, file) : undefined;
  }

  /** `blocks` stand for our text in the instruction files of `base` and above; equal ones must be equal there too. */
  arrivals(base: string, blocks: ReadonlyMap<string, string>): Arrivals {
    const bases = foldersDownTo(base.slice(0, -1)).map((folder) => folder && `${folder}/`);
    const ours = new Map([...blocks].map(([path, text]) => [this.realPath(path), text]));
    const files = bases.flatMap((each) => this.instructionFiles(each));
    const texts = new Map(files.map((file) => [file, this.#sampleText(file, ours.get(this.realPath(file)))]));
    const project = this.#projectOf(texts);
    // Some runtimes load a package's file when they read a file there, and some only when they start there.
    const paths = base === '' ? [''] : [base + SAMPLE_FILE, base.slice(0, -1)];
    const known = new Map<Runtime, Loading[]>();
    const sessionsOf = (reader: Runtime): Loading[] =>
      remembered(known, reader, () => paths.map((path) => loadingOf(project, reader, path)));
    const isAmong = (paths: readonly string[]) => (entry: { file: string }) =>
      paths.some((path) => this.realPath(path) === this.realPath(entry.file));
    return {
      times: (reader, ...wanted) =>
        Math.max(...sessionsOf(reader).map(({ loaded }) => loaded.filter(isAmong(wanted)).length)),
      whyNot: (reader, file) =>
        sessionsOf(reader)
          .flatMap(({ never }) => never)
          .find(isAmong([file]))?.why,
    };
  }

  reach(sort: Sort, place: OutputPlace): Reach {
    return remembered(this.#reaches, keyOf(sort, [place]), () => {
      const found = this.#find(sort, [place]);
      const own = this.audience.readers.filter((reader) => reader === place.runtime);
      // The model knows nothing of a path that the configuration chose.
      const readers = this.audience.readers.filter((reader) => own.includes(reader) || found(reader).length > 0);
      const waits = sort.activation !== undefined && sort.activation !== 'always';
      return { readers, early: readers.filter((reader) => waits && found(reader).includes('always')) };
    });
  }

  /** Returns how often a reader gets an item that lies in all these places. Some keep one of each name. */
  times(sort: Sort, places: readonly OutputPlace[], reader: Runtime): number {
    const read = places.filter((place) => this.reach(sort, place).readers.includes(reader));
    const distinct = new Set(read.map(({ place }) => this.realPath(place))).size;
    if (distinct < 2 || sort.activation) return distinct;
    const mergers = remembered(this.#mergers, keyOf(sort, read), () => {
      const found = this.#find(sort, read);
      return this.audience.readers.filter((each) => found(each).length === 1);
    });
    return mergers.includes(reader) ? 1 : distinct;
  }

  /** Writes one sample to the places, and returns for a reader why it gets each copy that it gets. */
  #find({ codec, activation, isInPackage }: Sort, places: readonly OutputPlace[]): (reader: Runtime) => string[] {
    const { kind } = codec;
    const base = isInPackage ? `${SAMPLE_FOLDER}/` : '';
    const root = { folder: `${base}.agentgen/`, base, isWritable: true };
    const header = activation ? `activation: ${activation}\nglobs: ["${SAMPLE_FOLDER}/**"]` : 'name: sample';
    const source = new Source(
      root.folder + pathInRoot(kind.place, 'sample'),
      `---\n${header}\ndescription: A sample.\n---\n\nA sample.\n`,
    );
    const project = this.#projectOf(new Map([[source.path, source.raw]]));
    const items = kind.read({ source, id: 'sample', files: 'entry' in kind.place ? [kind.place.entry] : [] });
    const outputs = items.flatMap((each) => {
      const item = { ...each, root, base };
      return places.flatMap((place) => {
        const { runtime, path } = placed(project, codec, item, place);
        return codec.write(item, jobFor({ ...this.context, project, runtime, path, readers: [runtime] }));
      });
    });
    const files = outputs.filter((each) => each.kind === 'file');
    const texts = new Map(files.map(({ path, content }) => [path, String(content).replace(NOTICE, '')]));
    const written = this.#projectOf(texts);
    const isSample = ({ file }: { file: string }): boolean => written.files.includes(this.realPath(file));
    const answers = new Map<Runtime, string[]>();
    return (reader) =>
      remembered(answers, reader, () => {
        const { loaded, later } = loadingOf(written, reader, joined(SAMPLE_FOLDER, SAMPLE_FILE));
        const reasons = loaded.filter(isSample).map(({ reason }) => reason);
        // Beside a copy that loads, one that waits is only its stand-in.
        return reasons.length > 0 ? reasons : later.filter(isSample).map(() => 'later');
      });
  }

  /** Keeps of the user's text what decides loading: its imports, and whether it equals another file's. */
  #sampleText(file: string, block: string | undefined): string | undefined {
    const user = this.userText(file);
    if (!user) return block;
    return [...(user.isBlank ? [] : [user.hash]), ...user.mentions.map((line) => line.trim()), block ?? ''].join(
      '\n\n',
    );
  }

  #projectOf(texts: Texts): Project {
    const { workspace, config } = this.context.project;
    return new Project(new SampleWorkspace(workspace, texts, this.#realPaths), config, this.#facts);
  }
}

function keyOf({ codec, activation, isInPackage }: Sort, places: readonly OutputPlace[]): string {
  return [
    codec.kind.id,
    activation,
    isInPackage,
    ...places.map(({ runtime, place }) => `${runtime.id}:${place}`),
  ].join();
}
