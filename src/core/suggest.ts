import { distance } from 'fastest-levenshtein';

/** Swapped letters are a likelier slip than two wrong ones, which the plain distance cannot tell apart. */
function editsBetween(a: string, b: string): number {
  const edits = distance(a, b);
  return edits === 2 && [...a].sort().join() === [...b].sort().join() ? 1.5 : edits;
}

/** The candidate that `word` is probably a slip for, if any is that close. Letter case is free. */
export function nearest(word: string, candidates: Iterable<string>, maxEdits?: number): string | undefined {
  let best: string | undefined;
  let bestDistance = Number.POSITIVE_INFINITY;
  const limit = maxEdits ?? Math.max(2, Math.floor(word.length / 3));
  const lowerCase = word.toLowerCase();
  for (const candidate of candidates) {
    const other = candidate.toLowerCase();
    if (Math.abs(other.length - lowerCase.length) > limit) continue;
    const edits = editsBetween(lowerCase, other);
    if (edits <= limit && edits < bestDistance) [best, bestDistance] = [candidate, edits];
  }
  return best;
}

/** A hint for an unknown name: the nearest known one, or else all of them if they are few. */
export function didYouMean(word: string, candidates: readonly string[]): string {
  const completions = candidates.filter((candidate) => word.length > 2 && candidate.startsWith(word));
  const close = completions.length === 1 ? completions[0] : nearest(word, candidates);
  if (close === undefined && candidates.length <= 20) return `Known: ${candidates.join(', ') || 'none'}.`;
  return `Did you mean "${close ?? nearest(word, candidates, Number.POSITIVE_INFINITY)}"?`;
}
