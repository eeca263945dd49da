import type { Config } from '../config/schema.ts';
import { Source } from '../parse/source.ts';
import { type Extractions, extractAll } from '../project/extract.ts';
import { KINDS } from '../project/registry.ts';

/** One text, and the files that hold it. */
export interface ExtractionJob {
  raw: string;
  files: { key: string; path: string; kinds: string[]; readers: string[] }[];
}

export interface Batch {
  jobs: ExtractionJob[];
  config: Config;
  /** How many jobs have been taken, and how many of those from the end, in memory that the threads share. */
  taken: Int32Array;
}

export type JobResult = [key: string, extractions: Extractions][];

/**
 * Takes jobs until no thread has any left to take. The main thread starts at the first and its helpers at the last, so
 * that each has fewer kinds of file to warm up for.
 */
export function* workThrough({ jobs, config, taken }: Batch, end: 'first' | 'last'): Iterable<JobResult> {
  for (let own = 0; Atomics.add(taken, 0, 1) < jobs.length; own++) {
    const { raw, files } = jobs.at(end === 'first' ? own : -1 - Atomics.add(taken, 1, 1)) as ExtractionJob;
    let source: Source | undefined;
    yield files.map(({ key, path, kinds, readers }) => {
      source = new Source(path, raw, source);
      const candidates = KINDS.filter(({ id }) => kinds.includes(id));
      return [key, extractAll(source, candidates, config, readers)];
    });
  }
}
