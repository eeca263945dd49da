import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '../core/hash.ts';
import { ensureStateFolder, stateFolder } from './state-folder.ts';

/**
 * A value kept between runs. The first line is a checksum of the stamp and the rest, so an entry that is damaged,
 * half written or from another build or configuration is simply absent.
 */
export class CacheFile<T> {
  constructor(
    readonly root: string,
    readonly name: string,
    readonly stamp: string,
  ) {}

  read(): T | undefined {
    try {
      const text = fs.readFileSync(path.join(stateFolder(this.root), this.name), 'utf8');
      const json = text.slice(text.indexOf('\n') + 1);
      return text.startsWith(this.#checksum(json)) ? JSON.parse(json) : undefined;
    } catch {
      return undefined;
    }
  }

  write(value: T): void {
    const json = JSON.stringify(value);
    try {
      const file = path.join(ensureStateFolder(this.root), this.name);
      const temporary = `${file}.${process.pid}`;
      fs.writeFileSync(temporary, `${this.#checksum(json)}\n${json}`, { flag: 'wx' });
      fs.renameSync(temporary, file);
    } catch {
      // A read-only checkout is checked without a cache.
    }
  }

  #checksum(json: string): string {
    return sha256(`${BUILD_ID}\0${this.stamp}\0${json}`);
  }
}
