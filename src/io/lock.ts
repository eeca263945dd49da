import path from 'node:path';
import { lock } from 'proper-lockfile';
import { UserError } from '../core/errors.ts';
import { ensureStateFolder } from './state-folder.ts';

/** A killed holder's lock is taken over after this long. */
const STALE_MS = 10_000;
const RETRIES = { retries: 1200, factor: 1, minTimeout: 40, maxTimeout: 100, randomize: true };

/** Runs `action` while no other process writes to the project. Read what you will change inside it. */
export async function withLock<T>(root: string, action: () => T | Promise<T>): Promise<T> {
  const file = path.join(ensureStateFolder(root), 'write');
  const release = await lock(file, { realpath: false, stale: STALE_MS, retries: RETRIES }).catch((error) => {
    throw error.code === 'ELOCKED'
      ? new UserError('Another run has been writing to this project for a minute.')
      : error;
  });
  try {
    return await action();
  } finally {
    await release();
  }
}
