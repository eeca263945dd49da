/** Lines and columns start at 1, columns count UTF-16 units, and the end is exclusive. A BOM takes no column. */
export interface Range {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** A range in a file whose path is relative to the project root, with `/`. */
export interface Place extends Range {
  file: string;
}

/** For a statement about a file as a whole. */
export const FILE_START: Range = { line: 1, column: 1, endLine: 1, endColumn: 1 };

export function place(file: string, { line, column, endLine, endColumn }: Range = FILE_START): Place {
  return { file, line, column, endLine, endColumn };
}

/** Converts between offsets and positions in a text with any line endings. */
export class LineIndex {
  readonly #starts: number[];

  constructor(text: string) {
    this.#starts = [text.startsWith('\uFEFF') ? 1 : 0];
    const ending = /\r\n?|\n/g;
    while (ending.test(text)) this.#starts.push(ending.lastIndex);
  }

  range(start: number, end: number): Range {
    const line = this.lineAt(start);
    const endLine = start <= end && end < this.offset(line + 1) ? line : this.lineAt(end);
    return { line, column: start - this.offset(line) + 1, endLine, endColumn: end - this.offset(endLine) + 1 };
  }

  offset(line: number, column = 1): number {
    return (this.#starts[line - 1] ?? Number.POSITIVE_INFINITY) + column - 1;
  }

  lineAt(offset: number): number {
    const starts = this.#starts;
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return low + 1;
  }
}
