import fs from 'node:fs';
import path from 'node:path';
import { ensureStateFolder, stateFolder } from './state-folder.ts';

/**
 * The value that this build last computed from this text, or else a new one. `CacheFile` does the same with a
 * checksum, but loading Node's crypto is too slow for a hook, so the text itself is stored.
 */
export async function cachedByText<T>(root: string, name: string, text: string, compute: () => Promise<T>): Promise<T> {
  const stamp = `${BUILD_ID}\n${text}`;
  try {
    const stored = JSON.parse(fs.readFileSync(path.join(stateFolder(root), name), 'utf8'));
    if (stored.stamp === stamp) return stored.value;
  } catch {
    // Absent, or half written by another hook.
  }
  const value = await compute();
  try {
    const file = path.join(ensureStateFolder(root), name);
    // Created anew, so that a link in its place is never written through.
    fs.rmSync(file, { force: true });
    fs.writeFileSync(file, JSON.stringify({ stamp, value }), { flag: 'wx' });
  } catch {
    // A read-only checkout is guarded without a cache.
  }
  return value;
}
