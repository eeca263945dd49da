import { eastAsianWidth } from 'get-east-asian-width';
import type { Range } from '../core/range.ts';
import { printable } from '../core/text.ts';

const MAX_CHARACTERS = 120;
const LEAD_IN = 40;

export interface Frame {
  text: string;
  /** In terminal cells. */
  markStart: number;
  markWidth: number;
}

function shown(text: string): string {
  // Cutting a long line can split a surrogate pair.
  return printable(text.replace(/\p{Surrogate}/gu, '')).replaceAll('\t', '  ');
}

function cells(text: string): number {
  const visible = [...text.replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, '')];
  return visible.reduce((sum, character) => sum + eastAsianWidth(character.codePointAt(0) ?? 0), 0);
}

/** The first line of a range, cut to a window around it if it is long. */
export function frameOf(line: string, range: Range): Frame {
  const start = range.column - 1;
  const from = line.length > MAX_CHARACTERS ? Math.max(0, Math.min(start - LEAD_IN, line.length - MAX_CHARACTERS)) : 0;
  const to = from + MAX_CHARACTERS;
  const end = Math.min(range.endLine === range.line ? range.endColumn - 1 : line.length, to);
  const before = (from > 0 ? '…' : '') + shown(line.slice(from, start));
  const marked = shown(line.slice(start, end));
  const after = shown(line.slice(end, to)) + (to < line.length ? '…' : '');
  return { text: (before + marked + after).trimEnd(), markStart: cells(before), markWidth: Math.max(1, cells(marked)) };
}
