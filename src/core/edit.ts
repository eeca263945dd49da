import { LineIndex, type Range } from './range.ts';
import { lineEndingOf } from './text.ts';

/** Replaces a range. Write line breaks as `\n`; they take the file's own ending. */
export interface Edit {
  range: Range;
  text: string;
}

/** All of its edits are made, or none. */
type Fix = readonly Edit[];

function endsBefore(a: Range, b: Range): boolean {
  return a.endLine < b.line || (a.endLine === b.line && a.endColumn < b.column);
}

/** Leaves out each fix that touches an earlier one. */
export function compatibleFixes(fixes: readonly Fix[]): Fix[] {
  const taken: Range[] = [];
  return fixes.filter((fix) => {
    const isFree = fix.every(({ range }) =>
      taken.every((other) => endsBefore(range, other) || endsBefore(other, range)),
    );
    if (isFree) taken.push(...fix.map(({ range }) => range));
    return isFree;
  });
}

/** Splices the compatible fixes into a file's text as saved. */
export function applyFixes(raw: string, fixes: readonly Fix[]): { text: string; applied: number } {
  const lines = new LineIndex(raw);
  const ending = lineEndingOf(raw);
  const accepted = compatibleFixes(fixes);
  let text = '';
  let copied = 0;
  for (const edit of accepted.flat().sort((a, b) => a.range.line - b.range.line || a.range.column - b.range.column)) {
    const { line, column, endLine, endColumn } = edit.range;
    text += raw.slice(copied, lines.offset(line, column)) + edit.text.replaceAll('\n', ending);
    copied = lines.offset(endLine, endColumn);
  }
  return { text: text + raw.slice(copied), applied: accepted.length };
}
