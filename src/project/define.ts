import type { Config } from '../config/schema.ts';
import type { Source } from '../parse/source.ts';

/**
 * Turns one file into facts. Facts are plain JSON and depend only on the file's path and text and on the
 * configuration, because they are cached. The default export of a `*.reader.ts` file is found by itself.
 */
export interface Reader<Facts = unknown> {
  id: string;
  /** The kinds of file it always runs on, while their tree is at hand. Any other file is read on request. */
  kinds?: readonly string[] | 'all';
  /** Other files that it will probably be asked about, by their paths. Spare threads read these beforehand. */
  expectedIn?(project: { files: readonly string[]; candidates: ReadonlyMap<string, readonly Kind[]> }): string[];
  /** For a reader that is made during a run: a hash of whatever else its facts depend on. */
  stamp?: string;
  extract(source: Source, config: Config): Facts | undefined;
}

/**
 * A kind of artifact. Its globs choose candidates, in any letter case; `extract` returns undefined when the content
 * shows that a file is something else. The default export of a `*.kind.ts` file is found by itself.
 */
export interface Kind<Facts = unknown> extends Omit<Reader<Facts>, 'kinds' | 'expectedIn' | 'stamp'> {
  /** For the summary: `['story', 'stories']`. */
  label: readonly [singular: string, plural: string];
  /** The id of a broader kind. The summary counts a file of both under this one alone. */
  refines?: string;
  globs: readonly string[];
}

export interface Artifact<Facts> {
  path: string;
  facts: Facts;
}

export function defineReader<Facts>(reader: Reader<Facts>): Reader<Facts> {
  return reader;
}

export function defineKind<Facts>(kind: Kind<Facts>): Kind<Facts> {
  return kind;
}
