import { isRecord } from '../core/collections.ts';
import { type Place, place } from '../core/range.ts';
import { type DataPath, keyRange, type Located, valueRange } from './located.ts';

const child = (value: unknown, key: string): unknown =>
  isRecord(value) && Object.hasOwn(value, key) ? value[key] : null;

/** A value in a user's file, of any shape or absent, that knows where it stands. */
export class Datum {
  constructor(
    readonly file: string,
    readonly data: Located,
    readonly path: DataPath = [],
    readonly value: unknown = data.value,
  ) {}

  get key(): string {
    return String(this.path.at(-1));
  }

  get exists(): boolean {
    return this.value !== null && this.value !== undefined;
  }

  get text(): string | undefined {
    return typeof this.value === 'string' ? this.value : undefined;
  }

  get at(): Place {
    return place(this.file, valueRange(this.data, this.path));
  }

  get keyAt(): Place {
    return place(this.file, keyRange(this.data, this.path));
  }

  get(...keys: string[]): Datum {
    return new Datum(this.file, this.data, this.path.concat(keys), keys.reduce(child, this.value));
  }

  /** The keys of a map. */
  keys(): string[] {
    return isRecord(this.value) ? Object.keys(this.value) : [];
  }

  /** The members of a map. */
  entries(): Datum[] {
    return this.keys().map((key) => this.get(key));
  }

  /** The members of a list. */
  items(): Datum[] {
    if (!Array.isArray(this.value)) return [];
    return this.value.map((value, index) => new Datum(this.file, this.data, [...this.path, index], value));
  }

  /** This value and every one below it. */
  descendants(): Datum[] {
    return [this, ...[...this.entries(), ...this.items()].flatMap((child) => child.descendants())];
  }

  /** A string by itself, or those in a list. */
  strings(): { text: string; at: Place }[] {
    return [this, ...this.items()].flatMap((each) => (each.text === undefined ? [] : { text: each.text, at: each.at }));
  }
}
