import { visit } from 'jsonc-parser';
import type { Range } from '../core/range.ts';
import type { Source } from './source.ts';

export interface ShadowedKey {
  key: string;
  range: Range;
}

/** The keys of a JSON text that a later key of the same object replaces. */
export function shadowedKeys(source: Source): ShadowedKey[] {
  const shadowed: ShadowedKey[] = [];
  const open: Map<string, Range>[] = [];
  visit(source.text, {
    onObjectBegin: () => void open.push(new Map()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, offset, length) {
      const range = open.at(-1)?.get(key);
      if (range) shadowed.push({ key, range });
      open.at(-1)?.set(key, source.range(offset, offset + length));
    },
  });
  return shadowed;
}
