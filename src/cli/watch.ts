import { messageOf } from '../core/errors.ts';
import { settled } from '../core/settle.ts';
import { watchProject } from '../io/watch.ts';
import { printError } from './errors.ts';
import { notice, warn } from './output.ts';

/** chokidar drops a second change to a file within 50 ms, so a run starts later than that. */
const SETTLE_MS = 100;

/** Runs `task` now and after every change, until the user interrupts. An error is shown and watching goes on. */
export async function keepRunning(root: string, task: () => Promise<void>): Promise<void> {
  const trigger = settled(() => task().catch(printError), SETTLE_MS);
  await watchProject(root, trigger, (error) => warn(`Some changes may be missed: ${messageOf(error)}`));
  notice('Watching for changes. Ctrl+C stops.');
  trigger();
}
