import { parentPort } from 'node:worker_threads';
import { type Batch, workThrough } from '../../engine/extraction-batch.ts';

parentPort?.once('message', (batch: Batch) => {
  // JSON is read back faster than a structured clone.
  for (const result of workThrough(batch, 'last')) parentPort?.postMessage(JSON.stringify(result));
});
