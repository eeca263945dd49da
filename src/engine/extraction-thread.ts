import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { SHARE_ENV, Worker } from 'node:worker_threads';

const WORKER = join(import.meta.dirname, '../../bin/extraction-worker.js');
const MAX_THREADS = 4;
/** With fewer Markdown files, the main thread has parsed them before another is ready. */
const MANY_DOCUMENTS = 100;

/** How many threads may help the main one. */
export function spareThreads(): number {
  return Math.min(availableParallelism(), MAX_THREADS) - 1;
}

/** A thread that loads the readers and waits for a `Batch`. By itself it keeps no process alive. */
export function startThread(): Worker {
  const worker = new Worker(WORKER, { env: SHARE_ENV });
  // What a failed thread leaves undone, the project extracts when it is asked.
  worker.on('error', () => {});
  worker.unref();
  return worker;
}

/** For a run without cached facts. A thread takes as long to start as the program does to load, so both happen at once. */
export function startThreadEarly(files: readonly string[]): Worker | undefined {
  const isWorthIt = files.filter((file) => file.endsWith('.md')).length >= MANY_DOCUMENTS;
  return isWorthIt && spareThreads() > 0 ? startThread() : undefined;
}
