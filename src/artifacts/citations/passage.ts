import type { Nodes } from 'mdast';
import type { Range } from '../../core/range.ts';
import { descendants, spanOf } from '../../parse/markdown.ts';
import { type ProseBlock, proseBlocks } from '../../parse/prose.ts';
import type { Source } from '../../parse/source.ts';
import { narrow } from '../outline/words.ts';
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

/** A heading, paragraph or table row, with everything blanked that only gets between the words of a citation. */
export class Passage {
  /** As long as the Markdown, so that offsets hold: no emphasis marks, backticks, link targets, HTML or addresses. */
  readonly text: string;
  readonly links: (Span & { url: string })[] = [];
  readonly #marks: Uint8Array;
  #withoutWildcards?: string;

  constructor(
    readonly source: Source,
    readonly block: ProseBlock,
    readonly task: Work | undefined,
  ) {
    const characters = narrow(block.text).split('');
    this.#marks = new Uint8Array(characters.length + 1);
    for (const node of descendants(block.node)) this.#blankMarkup(node, characters);
    const blank = (text: string): string => ' '.repeat(text.length);
    this.text = characters
      .join('')
      .replace(/(?<=\n)[ >]+/g, blank)
      .replace(ADDRESS, blank);
    // A quotation mark in code opens nothing.
    const prose = this.text.replace(/["“”]/g, (mark, offset) => (this.isCode(offset) ? ' ' : mark));
    for (const { 0: quotation, index } of prose.matchAll(QUOTATION))
      this.#mark(QUOTED, index, index + quotation.length);
  }

  #blankMarkup(node: Nodes, characters: string[]): void {
    const { start, end } = this.spanOf(node);
    if (node.type === 'html' || node.type === 'image') {
      // `<name>` is a placeholder more often than a tag, and has to stay one.
      characters.fill(/^<[\w-]+>$/.test(characters.slice(start, end).join('')) ? '*' : ' ', start, end);
    } else if (node.type === 'inlineCode') {
      this.#mark(CODE, start, end);
      for (let offset = start; offset < end; offset++) if (characters[offset] === '`') characters[offset] = ' ';
    } else if (node.type === 'strong' || node.type === 'emphasis' || node.type === 'link') {
      // The underscores of `__tests__/a.md` are no emphasis, and a source bracket may be a link's text.
      if (node.type !== 'link' && characters[end] === '/' && characters[end - 1] === '_') return;
      const [first, last] = [node.children[0], node.children.at(-1)];
      characters.fill(' ', start, first ? this.spanOf(first).start : end);
      characters.fill(' ', last ? this.spanOf(last).end : start, end);
      if (node.type !== 'link') return;
      this.links.push({ start, end, url: node.url });
      if (last && /^\[Source:/i.test(this.block.text.slice(start, start + 8))) {
        characters[start] = '[';
        characters[this.spanOf(last).end] = ']';
      }
    }
  }

  #mark(mark: number, start: number, end: number): void {
    for (let offset = start; offset < end; offset++) this.#marks[offset] = (this.#marks[offset] ?? 0) | mark;
  }

  #has(mark: number, offset: number): boolean {
    return ((this.#marks[offset] ?? 0) & mark) !== 0;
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
    return this.text.slice(Math.max(0, offset - 80), offset).replace(/ +/g, ' ');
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
  *unclaimed(pattern: RegExp): Generator<RegExpExecArray> {
    for (const match of this.text.matchAll(pattern)) if (!this.isClaimed(match.index)) yield match;
  }
}

export function readPassages(source: Source): Passage[] {
  const tasks = tasksByLine(source);
  return proseBlocks(source).map((block) => new Passage(source, block, tasks[source.index.lineAt(block.start)]));
}
