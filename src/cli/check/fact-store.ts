import type { Extractions } from '../../artifacts/extract.ts';
import type { FactCache } from '../../artifacts/project.ts';
import { CacheFile } from '../../io/cache-file.ts';

/** The fact cache on disk. Saving keeps the entries of the latest run only, so it does not grow. */
export class FactStore implements FactCache {
  readonly #file: CacheFile<Record<string, Extractions>>;
  readonly #stored: Record<string, Extractions>;
  readonly #used = new Map<string, Extractions>();
  #changed = false;

  constructor(root: string, configText: string) {
    this.#file = new CacheFile(root, 'facts', configText);
    this.#stored = this.#file.read() ?? {};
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
    if (this.#changed) this.#file.write(Object.fromEntries(this.#used));
  }
}
