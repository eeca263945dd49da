import { CacheFile } from '../io/cache-file.ts';
import type { Extractions } from '../project/extract.ts';
import type { FactCache } from '../project/fact-cache.ts';

type Entries = Record<string, Extractions>;

/** Where facts wait between runs, by the text of the configuration that they were extracted under. */
export interface FactStorage {
  get(configText: string): Entries | undefined;
  set(configText: string, entries: Entries): unknown;
}

/** The share of the entries that may change before all are written again. */
const MAX_RECENT = 0.1;

/** Most runs change an entry or two of a megabyte, so those go into a second, small file. */
export function diskStorage(root: string, name = 'facts'): FactStorage {
  const file = (prefix: string, configText: string): CacheFile<Entries> =>
    new CacheFile(root, prefix + name, configText);
  let settled: Entries = {};
  return {
    get(configText) {
      settled = file('', configText).read() ?? {};
      return { ...settled, ...file('recent-', configText).read() };
    },
    set(configText, entries) {
      const all = Object.entries(entries);
      const recent = all.filter(([key, extractions]) => extractions !== settled[key]);
      const isFew = recent.length <= all.length * MAX_RECENT;
      if (!isFew) file('', configText).write(entries);
      file('recent-', configText).write(isFew ? Object.fromEntries(recent) : {});
    },
  };
}

export function memoryStorage(): FactStorage {
  let latest: { configText: string; entries: Entries } | undefined;
  return {
    get: (configText) => (latest?.configText === configText ? latest.entries : undefined),
    set(configText, entries) {
      latest = { configText, entries };
    },
  };
}

/** The fact cache of one run. Saving keeps only the entries that the run used, so the cache does not grow. */
export class FactStore implements FactCache {
  readonly #stored: Entries;
  readonly #used = new Map<string, Extractions>();
  #changed = false;

  constructor(
    readonly configText: string,
    readonly storage: FactStorage,
  ) {
    this.#stored = storage.get(configText) ?? {};
  }

  get(key: string): Extractions | undefined {
    const extractions = this.#used.get(key) ?? this.#stored[key];
    if (extractions) this.#used.set(key, extractions);
    return extractions;
  }

  set(key: string, extractions: Extractions): void {
    this.#used.set(key, extractions);
    this.#changed = true;
  }

  save(): void {
    if (this.#changed) this.storage.set(this.configText, Object.fromEntries(this.#used));
  }
}
