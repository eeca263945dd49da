/** Each once and sorted, so that a list in the record does not depend on the order of runs. */
export function distinct(names: readonly string[]): string[] {
  return [...new Set(names)].sort();
}
