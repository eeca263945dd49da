import type { AlignType, Table, TableCell, TableRow } from 'mdast';
import { readInline } from './inline.ts';
import { between, type Line, NOT_PLAIN, partOf } from './lines.ts';

const ROW = /^ {0,3}\|[^|].*\| *$/;
const ALIGNMENT = /^ *(:?)-+(:?) *$/;

/** Whether the line may be the one of dashes under a table's header. */
export function mayBeRuler({ text }: Line): boolean {
  return /^[ \t|:-]+$/.test(text) && text.includes('-') && /[|:]/.test(text);
}

function cellsOf({ text }: Line): string[] {
  if (!ROW.test(text) || text.includes('\\|') || text.includes('||')) throw NOT_PLAIN;
  return text.split('|').slice(1, -1);
}

function readRow(line: Line): TableRow {
  let start = line.indent;
  const position = between(line, start, line);
  const children = cellsOf(line).map((cell, index, cells): TableCell => {
    const pipe = start;
    start += cell.length + 1;
    return {
      type: 'tableCell',
      children: readInline([partOf(line, pipe + 1, start)]),
      position: between(line, pipe, line, index === cells.length - 1 ? undefined : start),
    };
  });
  return { type: 'tableRow', children, position };
}

function alignmentOf(cell: string): AlignType {
  const [whole, left, right] = ALIGNMENT.exec(cell) ?? [];
  if (!whole) throw NOT_PLAIN;
  if (left) return right ? 'center' : 'left';
  return right ? 'right' : null;
}

/** Every row has a pipe at both ends. */
export function readTable(header: Line, ruler: Line, body: readonly Line[]): Table {
  const align = cellsOf(ruler).map(alignmentOf);
  if (align.length !== cellsOf(header).length) throw NOT_PLAIN;
  const position = between(header, header.indent, body.at(-1) ?? ruler);
  return { type: 'table', align, children: [header, ...body].map(readRow), position };
}
