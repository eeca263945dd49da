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
  /** The index of the next job, in memory that the threads share. */
  next: Int32Array;
}

export type JobResult = [key: string, extractions: Extractions][];

/** Takes jobs until no thread has any left to take. */
export function* workThrough({ jobs, config, next }: Batch): Iterable<JobResult> {
  for (let job = jobs[Atomics.add(next, 0, 1)]; job; job = jobs[Atomics.add(next, 0, 1)]) {
    const { raw, files } = job;
    let source: Source | undefined;
    yield files.map(({ key, path, kinds, readers }) => {
      source = new Source(path, raw, source);
      const candidates = KINDS.filter(({ id }) => kinds.includes(id));
      return [key, extractAll(source, candidates, config, readers)];
    });
  }
}
