import type { Range } from '../../core/range.ts';
import type { Id } from './ids.ts';

/** Something in a document that can be cited. */
export interface Part {
  /** Its number or id as written; empty for an unnumbered heading. */
  label: string;
  /** Without the label. */
  title: string;
  range: Range;
  /** The last line that belongs to it. */
  lastLine: number;
}

export interface Heading extends Part {
  depth: number;
  /** All of it, as a reader sees it. */
  text: string;
  /** "4.1" in "4.1 Title". */
  number?: string;
  /** "4" in "Decision 4: Title" or "R4", which people also cite as section 4. */
  ordinal?: string;
  /** How many list items, rows and subheadings it holds: no "Open Question 9" can be among three. */
  entries: number;
}

export interface Item extends Part, Id {
  /**
   * `heading` and `lead` ("**FR-001**: …") declare an id, as does a `task` ("[ ] T001 …"); a `mention` only
   * opens a line or row with it. A `numbered` item has its number from a numbered list, an
   * `implied` one from its position alone.
   */
  form: 'heading' | 'lead' | 'task' | 'mention' | 'numbered' | 'implied';
  /** It opens a table row. */
  isRow?: boolean;
}

export interface Outline {
  headings: Heading[];
  items: Item[];
  /** Those set by hand: `<a id="x">` and `{#x}`. */
  anchors: string[];
}

export const isDeclared = ({ form }: Item): boolean => form === 'heading' || form === 'lead';

export function holds(part: Part, line: number): boolean {
  return part.range.line <= line && line <= part.lastLine;
}

/** `section 6 "Rules"`, `AC-2 "Refund"`. */
export function describePart({ label, title }: Part): string {
  const name = /^\d/.test(label) ? `section ${label}` : label;
  return [name, title && `"${title}"`].filter(Boolean).join(' ');
}

const TITLE_LENGTH = 100;

/** One short line without Markdown marks or the punctuation that follows a label. */
export function titleFrom(text: string, maxLength: number = TITLE_LENGTH): string {
  const lineEnd = text.indexOf('\n');
  let title = text.slice(0, Math.min(maxLength * 3, lineEnd < 0 ? text.length : lineEnd));
  if (/[*`[\]]/.test(title)) title = title.replace(/[*`[]|\](?:\([^()]*\))?/g, '');
  title = title.replace(/^(?:[\s_:：)|—–-]|\.(?![A-Za-z]))+/, '').trimEnd();
  if (/\s\s|[^\S ]/.test(title)) title = title.replace(/\s+/g, ' ');
  return title.length > maxLength ? `${[...title].slice(0, maxLength - 1).join('')}…` : title;
}
