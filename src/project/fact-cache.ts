import { sha256 } from '../core/hash.ts';
import type { Extractions } from './extract.ts';

/** Extractions by path and a hash of content. An entry that gains a reader's facts is replaced. */
export interface FactCache {
  get(key: string): Extractions | undefined;
  set(key: string, extractions: Extractions): unknown;
}

/** Keeps a result from run to run, as facts are. It is plain JSON, and depends on nothing but the `inputs`. */
export function cachedIn<T>(cache: FactCache, name: string, inputs: readonly unknown[], compute: () => T): T {
  const key = sha256(JSON.stringify([name, inputs]));
  const known = cache.get(key)?.[name];
  if (known) return known.facts as T;
  const facts = compute();
  cache.set(key, { [name]: { facts } });
  return facts;
}
