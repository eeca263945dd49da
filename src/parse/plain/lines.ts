import type { Nodes } from 'mdast';

/** A line, or the part of one that is left inside a list item, quote or table cell. */
export interface Line {
  text: string;
  number: number;
  /** Where `text` starts. */
  column: number;
  offset: number;
  /** The spaces before the text; its length, if it is blank. */
  indent: number;
}

export type Position = NonNullable<Nodes['position']>;

/** Thrown at Markdown that is left to remark. One instance, because nobody reads its stack. */
export const NOT_PLAIN = new Error('Not plain Markdown');

const SPACE = 32;

export function splitLines(text: string): Line[] {
  let offset = 0;
  return text.split('\n').map((each, index) => {
    const line = { text: each, number: index + 1, column: 1, offset, indent: indentOf(each) };
    offset += each.length + 1;
    return line;
  });
}

export function partOf({ text, number, column, offset }: Line, start: number, end?: number): Line {
  const part = text.slice(start, end);
  return { text: part, number, column: column + start, offset: offset + start, indent: indentOf(part) };
}

export function pointIn({ number, column, offset }: Line, index: number): Position['start'] {
  return { line: number, column: column + index, offset: offset + index };
}

export function between(first: Line, start: number, last: Line, end: number = last.text.length): Position {
  return { start: pointIn(first, start), end: pointIn(last, end) };
}

function indentOf(text: string): number {
  let indent = 0;
  while (indent < text.length && text.charCodeAt(indent) === SPACE) indent++;
  return indent;
}

export function isBlank(line: Line): boolean {
  return line.indent === line.text.length;
}

/** Without spaces at either end. Other white space is text to Markdown. */
export function trimmed(line: Line): Line {
  const start = line.indent;
  let end = line.text.length;
  while (end > start && line.text[end - 1] === ' ') end--;
  return end - start === line.text.length ? line : partOf(line, start, end);
}
