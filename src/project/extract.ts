import type { Config } from '../config/schema.ts';
import { FileError, type FileProblem, messageOf } from '../core/errors.ts';
import { FILE_START } from '../core/range.ts';
import type { Source } from '../parse/source.ts';
import type { Kind, Reader } from './define.ts';
import { READERS } from './registry.ts';

export interface Extraction {
  facts?: unknown;
  problem?: FileProblem;
  stamp?: string;
}

/** By reader id. */
export type Extractions = Record<string, Extraction>;

export function problemOf(error: unknown): FileProblem {
  if (error instanceof FileError) return error.problem;
  return { reason: 'unreadable', message: `The file could not be analysed: ${messageOf(error)}.`, range: FILE_START };
}

export function extract(reader: Reader, source: Source, config: Config): Extraction {
  try {
    return { facts: reader.extract(source, config), stamp: reader.stamp };
  } catch (error) {
    return { problem: problemOf(error), stamp: reader.stamp };
  }
}

export function runsOn(reader: Reader, kinds: readonly Kind[]): boolean {
  return kinds.some(({ id }) => reader.kinds === 'all' || reader.kinds?.includes(id));
}

/** The limits hold for every artifact, whether or not today's rules happen to need its tree. */
function withinLimits(kind: Kind): Reader {
  return {
    id: kind.id,
    extract(source, config) {
      const facts = kind.extract(source, config);
      if (facts !== undefined) source.checkLimits();
      return facts;
    },
  };
}

/** Everything that is always wanted of a file with these candidate kinds, and the `expected` readers' facts, from one parse. */
export function extractAll(
  source: Source,
  candidates: readonly Kind[],
  config: Config,
  expected: readonly string[] = [],
): Extractions {
  const extractions: Extractions = {};
  for (const kind of candidates) extractions[kind.id] = extract(withinLimits(kind), source, config);
  const kinds = candidates.filter(({ id }) => extractions[id]?.facts !== undefined);
  for (const reader of READERS)
    if (runsOn(reader, kinds) || expected.includes(reader.id)) extractions[reader.id] = extract(reader, source, config);
  return extractions;
}
