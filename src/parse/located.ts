import { FILE_START, type Range } from '../core/range.ts';

export type DataPath = readonly PropertyKey[];

/** YAML or JSON data with the position of every key and value. Plain JSON itself, so it can be a fact. */
export interface Located<T = unknown> {
  value: T;
  ranges: Record<string, { key?: Range; value: Range }>;
}

export interface SyntaxProblem {
  message: string;
  range: Range;
}

const LONGEST_STEP = 200;

/** A key is repeated in the pointer of everything below it, so a very long one stands there by its ends and length. */
function shortened(step: string): string {
  const half = LONGEST_STEP / 2;
  return step.length > LONGEST_STEP ? `${step.slice(0, half)}${step.length}${step.slice(-half)}` : step;
}

function escaped(step: string): string {
  return /[~/]/.test(step) ? step.replaceAll('~', '~0').replaceAll('/', '~1') : step;
}

/** Returns the key of `Located.ranges` for a path. */
export function pointer(path: DataPath): string {
  return path.reduce<string>((above, step) => `${above}/${escaped(shortened(String(step)))}`, '');
}

/** The range of the value at `path`, or else of the nearest key above it that the text has. */
export function valueRange(data: Located, path: DataPath): Range {
  return data.ranges[pointer(path)]?.value ?? keyRange(data, path);
}

export function keyRange(data: Located, path: DataPath): Range {
  for (let length = path.length; length >= 0; length--) {
    const found = data.ranges[pointer(path.slice(0, length))];
    if (found) return found.key ?? found.value;
  }
  return FILE_START;
}
