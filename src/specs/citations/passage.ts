import type { Nodes } from 'mdast';
import type { Range } from '../../core/range.ts';
import { matchesOf } from '../../core/text.ts';
import { descendants, spanOf } from '../../parse/markdown.ts';
import { type ProseBlock, proseBlocks } from '../../parse/prose.ts';
import type { Source } from '../../parse/source.ts';
import { bareText } from './bare-text.ts';
import type { Work } from './citation.ts';
import { tasksByLine } from './work.ts';

export interface Span {
  start: number;
  end: number;
}

const QUOTATION = /(?<![A-Za-z\d])"[^"]{1,600}"|“[^“”]{1,600}”/g;
const ADDRESS = /\b[a-z]{2,12}:\/\/[^\s)\]>|"`]+/g;
/** Introduces an example, which runs to the end of its parenthesis or sentence. */
const EXAMPLE =
  /(?:\be\.g\.|\bfor example\b|\bsuch as\b|\bexamples?:|例:|例えば)[,: ]{0,3}\[?(?:(?!\. )[^()|\n[?。]){0,60}$/i;

const CODE = 1;
const QUOTED = 2;
const CLAIMED = 4;

const blank = (text: string): string => ' '.repeat(text.length);

/** A heading, paragraph or table row, with everything blanked that only gets between the words of a citation. */
export class Passage {
  /** As long as the Markdown, so that offsets hold: no emphasis marks, backticks, link targets, HTML or addresses. */
  readonly text: string;
  readonly links: (Span & { url: string })[] = [];
  #marks?: Uint8Array;
  #withoutWildcards?: string;

  constructor(
    readonly source: Source,
    readonly block: ProseBlock,
    readonly task: Work | undefined,
    bare: string,
  ) {
    this.text = bare.slice(block.start, block.start + block.text.length);
    if (this.text.includes('\n')) this.text = this.text.replace(/(?<=\n)[ >]+/g, blank);
    if (this.text.includes('://')) this.text = this.text.replace(ADDRESS, blank);
    if (!/\]\(|</.test(block.text)) return;
    for (const node of descendants(block.node))
      if (node.type === 'link') this.links.push({ ...this.spanOf(node), url: node.url });
  }

  /** Made on first use, because most passages cite nothing. */
  #allMarks(): Uint8Array {
    if (this.#marks) return this.#marks;
    this.#marks = new Uint8Array(this.text.length + 1);
    for (const node of this.block.text.includes('`') ? descendants(this.block.node) : [])
      if (node.type === 'inlineCode') this.#mark(CODE, this.spanOf(node).start, this.spanOf(node).end);
    if (!/["“]/.test(this.text)) return this.#marks;
    // A quotation mark in code opens nothing.
    const prose = this.text.replace(/["“”]/g, (mark, offset) => (this.isCode(offset) ? ' ' : mark));
    for (const { 0: quotation, index } of matchesOf(QUOTATION, prose))
      this.#mark(QUOTED, index, index + quotation.length);
    return this.#marks;
  }

  #mark(mark: number, start: number, end: number): void {
    const marks = this.#allMarks();
    for (let offset = start; offset < end; offset++) marks[offset] = (marks[offset] ?? 0) | mark;
  }

  #has(mark: number, offset: number): boolean {
    return ((this.#allMarks()[offset] ?? 0) & mark) !== 0;
  }

  /** The text for a tag to be read from, in which `3.x` and `3.*` stand for all of 3. */
  get withoutWildcards(): string {
    this.#withoutWildcards ??= this.text.replace(/(?<=\d)\.(?:x(?![a-z])|\*)/g, '  ');
    return this.#withoutWildcards;
  }

  spanOf(node: Nodes): Span {
    const { start, end } = spanOf(node);
    return { start: start - this.block.start, end: end - this.block.start };
  }

  range(start: number, end: number): Range {
    return this.source.range(this.block.start + start, this.block.start + end);
  }

  /** The few words before an offset, with runs of blanks as one. */
  before(offset: number): string {
    return this.text.slice(Math.max(0, offset - 80), offset).replace(/ {2,}/g, ' ');
  }

  /** The line around an offset, or as much of a very long one as bears on it. */
  lineAround(offset: number): string {
    const before = this.text.slice(Math.max(0, offset - 300), offset);
    return before.slice(before.lastIndexOf('\n') + 1) + this.text.slice(offset, offset + 300).split('\n')[0];
  }

  isCode(offset: number): boolean {
    return this.#has(CODE, offset);
  }

  isExample(offset: number): boolean {
    return this.#has(QUOTED, offset) || EXAMPLE.test(this.before(offset));
  }

  isClaimed(offset: number): boolean {
    return this.#has(CLAIMED, offset);
  }

  /** Keeps later forms from reading the same text again. */
  claim(start: number, end: number): void {
    this.#mark(CLAIMED, start, end);
  }

  /** The matches that start in text which no form has claimed, not even while they are being gone through. */
  unclaimed(pattern: RegExp): Iterable<RegExpExecArray> {
    const matches = matchesOf(pattern, this.text);
    return matches.length === 0 ? matches : this.#skippingClaimed(matches);
  }

  *#skippingClaimed(matches: readonly RegExpExecArray[]): Generator<RegExpExecArray> {
    for (const match of matches) if (!this.isClaimed(match.index)) yield match;
  }
}

/** Most passages cite nothing, and a search alone costs a fraction of `unclaimed`. */
export function passagesWith(pattern: RegExp, passages: readonly Passage[]): Passage[] {
  return passages.filter(({ text }) => text.search(pattern) >= 0);
}

export function readPassages(source: Source): Passage[] {
  const tasks = tasksByLine(source);
  const bare = bareText(source);
  return proseBlocks(source).map(
    (block) => new Passage(source, block, tasks[block.node.position?.start.line ?? 0], bare),
  );
}
