import { nearest } from '../core/suggest.ts';

const LONG_NAME = 8;

const squashed = (name: string): string => name.normalize('NFKC').toLowerCase().replace(/[-_ ]/g, '');
const lettersOf = (name: string): string => [...name].sort().join('');

/**
 * The known name that `name` is a slip for: another letter case or separator, a lost plural, two letters swapped, or
 * one wrong letter in a long name. Vendors add names and users invent keys, so `mode` is no slip for `model`.
 */
export function nearMiss(name: string, known: readonly string[]): string | undefined {
  if (known.includes(name)) return undefined;
  const written = squashed(name);
  return known.find((candidate) => {
    const meant = squashed(candidate);
    if (written === meant || `${written}s` === meant) return true;
    if (Math.abs(written.length - meant.length) > 1 || written === `${meant}s`) return false;
    const edits =
      written.length === meant.length && lettersOf(written) === lettersOf(meant)
        ? 2
        : meant.length >= LONG_NAME
          ? 1
          : 0;
    return nearest(written, [meant], edits) !== undefined;
  });
}
