import { parentPort, workerData } from 'node:worker_threads';
import { workThrough } from '../check/extraction-batch.ts';

for (const result of workThrough(workerData)) parentPort?.postMessage(result);
