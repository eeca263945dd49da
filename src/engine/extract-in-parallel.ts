import type { Worker } from 'node:worker_threads';
import { groupBy, remembered } from '../core/collections.ts';
import type { FactCache } from '../project/fact-cache.ts';
import type { Project } from '../project/project.ts';
import { KINDS, READERS } from '../project/registry.ts';
import { type Batch, type ExtractionJob, type JobResult, workThrough } from './extraction-batch.ts';
import defer * as threads from './extraction-thread.ts';
import type { CheckRequest } from './request.ts';

/** A thread has to load and warm up the parser before it helps, so it needs this much text to be worth starting. */
const CHARACTERS_PER_THREAD = 700_000;

/** By path, the readers that expect to be asked about a file. */
function expectations(project: Project): Map<string, string[]> {
  const expected = new Map<string, string[]>();
  for (const reader of READERS)
    for (const path of reader.expectedIn?.(project) ?? []) remembered(expected, path, () => []).push(reader.id);
  return expected;
}

/** In the order of the kinds. */
function uncachedJobs(project: Project, cache: FactCache, expected: ReadonlyMap<string, string[]>): ExtractionJob[] {
  const files: ExtractionJob['files'] = [];
  for (const path of new Set([...project.candidates.keys(), ...expected.keys()])) {
    const key = project.keyOf(path);
    if (key === undefined || cache.get(key)) continue;
    const kinds = project.candidates.get(path)?.map(({ id }) => id) ?? [];
    files.push({ key, path, kinds, readers: expected.get(path) ?? [] });
  }
  const ids = KINDS.map(({ id }) => id);
  const rankOf = (job: ExtractionJob): number => ids.indexOf(job.files[0]?.kinds[0] ?? '');
  const copies = groupBy(files, ({ key, path }) => key.slice(0, -path.length));
  return [...copies.values()]
    .map((each) => ({ raw: project.raw(each[0]?.path ?? '') ?? '', files: each }))
    .sort((a, b) => rankOf(a) - rankOf(b));
}

function helpersFor(jobs: readonly ExtractionJob[], started: Worker | undefined): Worker[] {
  const wanted = Math.floor(jobs.reduce((sum, { raw }) => sum + raw.length, 0) / CHARACTERS_PER_THREAD) - 1;
  const helpers = started ? [started] : [];
  while (helpers.length < wanted && helpers.length < threads.spareThreads()) helpers.push(threads.startThread());
  return helpers;
}

/** Fills the cache with the facts of every artifact, on several threads if there is much to parse. */
export async function extractInParallel(
  project: Project,
  cache: FactCache,
  { thread, onProgress }: Pick<CheckRequest, 'thread' | 'onProgress'>,
): Promise<void> {
  const jobs = uncachedJobs(project, cache, thread ? expectations(project) : new Map());
  const batch: Batch = { jobs, config: project.config, taken: new Int32Array(new SharedArrayBuffer(8)) };
  let open = jobs.length;
  const store = (result: JobResult): void => {
    for (const [key, extractions] of result) cache.set(key, extractions);
    open--;
  };
  const helpers = helpersFor(jobs, thread);
  for (const helper of helpers) helper.postMessage(batch);
  for (const result of workThrough(batch, 'first')) {
    store(result);
    onProgress?.(Math.min(Atomics.load(batch.taken, 0), jobs.length), jobs.length);
  }
  // A thread that has ended has no id. One that is still starting has taken no job, and is not waited for.
  const running = new Set(helpers.filter(({ threadId }) => threadId >= 0));
  await new Promise<void>((resolve) => {
    const check = (): void => {
      if (open === 0 || running.size === 0) resolve();
    };
    for (const helper of running) {
      helper.on('message', (json: string) => {
        store(JSON.parse(json));
        check();
      });
      helper.on('exit', () => {
        running.delete(helper);
        check();
      });
      helper.ref();
    }
    check();
  });
  for (const helper of helpers) void helper.terminate();
}
