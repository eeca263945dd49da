import type { PathKey } from '../config/sections/generate.ts';
import type { Origin } from '../config/validate.ts';
import type { Source } from '../parse/source.ts';

/** A folder that is laid out like `.agentgen/`. */
export interface SourceRoot {
  /** Where it lies, ending in `/`. */
  folder: string;
  /** The folder that it governs: empty for the project's root, or else a package's, ending in `/`. */
  base: string;
  /** Its entry in `generate.packs`, if it is a pack. */
  pack?: string;
  /** False for the copy of an npm package, which the next render replaces. */
  isWritable: boolean;
}

/** One rule, skill, server or the like, as its source defines it. */
export interface Item {
  name?: string;
  origin: Origin;
  /** The runtimes that it is for; undefined for all of them. */
  targets?: readonly string[];
  /** By runtime: keys of its own, which are written as they are. */
  native?: Partial<Record<string, Record<string, unknown>>>;
}

/** An item, with the root that it comes from. */
export type Rooted<T> = T & {
  root: SourceRoot;
  base: string;
  /** The files that a Markdown source asks to be rendered to, whatever else the planner picks. */
  renderTo?: readonly string[];
};

/** Where the sources of a kind are in a root. */
export type SourcePlace =
  /** A Markdown file each, at any depth: `rules/db/style.md`. */
  | { folder: string }
  /** A folder each, which holds `entry`: `skills/prune/SKILL.md`. */
  | { folder: string; entry: string }
  /** One file for all. */
  | { file: string };

/** A source as it is handed to its kind. */
export interface SourceFile {
  source: Source;
  /** Its path below the kind's folder, without `.md` or the entry: `db/style`. Empty where one file holds all. */
  id: string;
  /** Of a source that is a folder: all its files, relative to it. */
  files: string[];
}

/** A sort of thing that is generated. The default export of `sources/NAME.source.ts` is found by itself. */
export interface SourceKind<T extends Item = Item> {
  id: string;
  label: readonly [singular: string, plural: string];
  place: SourcePlace;
  /** The key of `generate.paths.TARGET` that moves its output. */
  pathKey: PathKey;
  /** Its items are plain JSON, and are kept from run to run. For a kind that projects have hundreds of. */
  isCached?: boolean;
  /** Returns the items of one source. Throws `UserError`, with the place, if it cannot be used. */
  read(file: SourceFile): T[];
  /** Returns the name by which a later pack, and last the project, replaces an item. Without it, items add up. */
  nameOf?(item: T): string;
  /** Returns one item for those of all roots, for a kind whose lists are written together. */
  combine?(items: readonly Rooted<T>[]): Rooted<T>;
}

export function defineSourceKind<T extends Item>(kind: SourceKind<T>): SourceKind<T> {
  return kind;
}

/** Returns the name of a file's output. `db/style` is `db-style`, because not every runtime looks into subfolders. */
export function flatName(id: string): string {
  return id.replaceAll('/', '-');
}

/** Returns the path of a source inside its root. */
export function pathInRoot(place: SourcePlace, id: string): string {
  if ('file' in place) return place.file;
  return 'entry' in place ? `${place.folder}/${id}/${place.entry}` : `${place.folder}/${id}.md`;
}
