import { LineIndex, type Range } from './range.ts';
import { lineEndingOf } from './text.ts';

/** Replaces a range. Write line breaks as `\n`; they take the file's own ending. */
export interface Edit {
  range: Range;
  text: string;
}

/** Splices fixes into a file's raw text. A fix is all of its edits; one that touches an earlier fix is left out. */
export function applyFixes(raw: string, fixes: readonly (readonly Edit[])[]): { text: string; applied: number } {
  const lines = new LineIndex(raw);
  const ending = lineEndingOf(raw);
  const offset = (line: number, column: number): number => Math.min(lines.offset(line, column), raw.length);
  const accepted: { start: number; end: number; text: string }[] = [];
  let applied = 0;
  for (const edits of fixes) {
    const splices = edits.map(({ range, text }) => ({
      start: offset(range.line, range.column),
      end: offset(range.endLine, range.endColumn),
      text: text.replaceAll('\n', ending),
    }));
    if (splices.some((a) => accepted.some((b) => a.start <= b.end && b.start <= a.end))) continue;
    accepted.push(...splices);
    applied++;
  }
  let text = '';
  let copied = 0;
  for (const splice of accepted.sort((a, b) => a.start - b.start)) {
    text += raw.slice(copied, splice.start) + splice.text;
    copied = splice.end;
  }
  return { text: text + raw.slice(copied), applied };
}
