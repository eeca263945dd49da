import type { BlockContent, ListItem, Nodes } from 'mdast';
import { FENCE_RUN } from '../fences.ts';
import { readInline } from './inline.ts';
import { between, isBlank, type Line, NOT_PLAIN, type Position, partOf, pointIn } from './lines.ts';
import { mayBeRuler, readTable } from './table.ts';

export const HEADING = /^ {0,3}(#{1,6})(?: |$)/;
const RULE = /^ {0,3}([-*_]) *(?:\1 *){2,}$/;
const FENCE = new RegExp(`^ {0,3}(${FENCE_RUN})`);
const QUOTE = /^ {0,3}> ?/;
/** Captures the number and the sign: "2" and "." in "2. Tides", and only "-" in "- Tides". */
const ITEM = /^ {0,3}(?:(\d{1,9})(?=[.)])|(?=[-+*]))(.)(?: +|$)/;
/** HTML, a heading's underline, or a tab where it decides about structure. */
const UNUSUAL = /^ *(?:<|(?:=+|--) *$)|^[-+*#>\d.) _]*\t/;
/** What most lines of prose start with. */
const PROSE = /^ {0,3}[^-+*_#>`~<=\d \t]/;
/** What most items start with: "- Tides" and "- **Tides". */
const BULLET_AND_PROSE = /^ {0,3}[-+*] \*{0,2}[^-+*_#>\d.) \t]/;

type Start = 'blank' | 'heading' | 'rule' | 'fence' | 'quote' | 'item' | 'text';

function startOf(line: Line | undefined): Start {
  if (!line || isBlank(line)) return 'blank';
  const { text } = line;
  if (PROSE.test(text)) return 'text';
  if (BULLET_AND_PROSE.test(text)) return 'item';
  if (UNUSUAL.test(text)) throw NOT_PLAIN;
  if (RULE.test(text)) return 'rule';
  if (ITEM.test(text)) return 'item';
  if (HEADING.test(text)) return 'heading';
  if (FENCE.test(text)) return 'fence';
  return QUOTE.test(text) ? 'quote' : 'text';
}

/** From the marker on the line to the end of the last child. */
function around(first: Line, children: readonly Nodes[]): Position {
  const { end } = (children.at(-1) as Nodes).position as Position;
  return { start: pointIn(first, first.indent), end };
}

function paragraphOf(lines: readonly Line[]): BlockContent {
  const first = lines[0] as Line;
  const position = between(first, first.indent, lines[lines.length - 1] as Line);
  return { type: 'paragraph', children: readInline(lines), position };
}

/** Reads blocks from the lines of a document, a list item or a quote. Throws `NOT_PLAIN` at anything else. */
export class BlockReader {
  constructor(
    readonly lines: readonly Line[],
    /** The index of the first line that is not read yet. */
    public next = 0,
  ) {}

  /** Up to the end, or the first later block whose line satisfies `isEnd`. */
  blocks(isEnd?: (line: Line) => boolean): BlockContent[] {
    const blocks: BlockContent[] = [];
    const first = this.next;
    for (let line = this.#line(); line && !(this.next > first && isEnd?.(line)); line = this.#line()) {
      const start = startOf(line);
      if (start === 'blank') this.next++;
      else if (line.indent > 3) throw NOT_PLAIN;
      else blocks.push(this.#block(start, line));
    }
    return blocks;
  }

  #line(ahead = 0): Line | undefined {
    return this.lines[this.next + ahead];
  }

  #takeWhile(belongs: (line: Line) => boolean): Line[] {
    const first = this.next;
    for (let line = this.#line(); line && belongs(line); line = this.#line()) this.next++;
    return this.lines.slice(first, this.next);
  }

  #block(start: Start, line: Line): BlockContent {
    if (start === 'item') return this.#list(line);
    if (start === 'quote') return this.#quote(line);
    if (start === 'text') return this.#startsTable() ? this.#table(line) : this.#paragraph(line);
    this.next++;
    if (start === 'fence') return this.#fence(line);
    const position = between(line, line.indent, line);
    if (start === 'rule') return { type: 'thematicBreak', position };
    const { 0: opening = '', 1: signs = '' } = HEADING.exec(line.text) ?? [];
    if (/ #+ *$/.test(line.text.slice(opening.length - 1))) throw NOT_PLAIN;
    const children = readInline([partOf(line, opening.length)]);
    return { type: 'heading', depth: signs.length as 1, children, position };
  }

  #startsTable(): boolean {
    const below = this.#line(1);
    return below !== undefined && mayBeRuler(below);
  }

  #table(header: Line): BlockContent {
    const ruler = this.#line(1) as Line;
    this.next += 2;
    const body = this.#takeWhile((line) => !isBlank(line) && !HEADING.test(line.text));
    return readTable(header, ruler, body);
  }

  #paragraph(first: Line): BlockContent {
    this.next++;
    const lines = [first, ...this.#takeWhile((line) => startOf(line) === 'text' && !this.#startsTable())];
    const after = this.#line()?.text ?? '';
    // An underline, or an item that may not interrupt a paragraph.
    if (/^ *(?:-+ *$|[+*] *$)/.test(after) || (ITEM.exec(after)?.[1] ?? '1') !== '1') throw NOT_PLAIN;
    return paragraphOf(lines);
  }

  #fence(opening: Line): BlockContent {
    const [, run, lang] = /^ *(`+|~+) *(?:([\w+#.-]+) *)?$/.exec(opening.text) ?? [];
    if (!run) throw NOT_PLAIN;
    const closes = new RegExp(`^ {0,3}${run}+[ \\t]*$`);
    const indent = opening.indent;
    const content = this.#takeWhile(({ text }) => !closes.test(text));
    const closing = this.lines[this.next++];
    if (!closing) throw NOT_PLAIN;
    if (indent + opening.column > 1 && content.some(({ text }) => /^ *\t/.test(text))) throw NOT_PLAIN;
    const value = content.map((line) => line.text.slice(Math.min(indent, line.indent))).join('\n');
    return { type: 'code', lang: lang ?? null, meta: null, value, position: between(opening, indent, closing) };
  }

  /** Prose right below a quote or an item may continue a paragraph inside it. */
  #refuseLazyLine(): void {
    if (startOf(this.#line()) === 'text' && !isBlank(this.#line(-1) as Line)) throw NOT_PLAIN;
  }

  #quote(first: Line): BlockContent {
    const lines = this.#takeWhile(({ text }) => QUOTE.test(text));
    this.#refuseLazyLine();
    const inner = lines.map((line) => partOf(line, QUOTE.exec(line.text)?.[0].length ?? 0));
    // remark's lists reach over the markers of a quote's empty lines.
    if (inner.some((line) => startOf(line) === 'item')) throw NOT_PLAIN;
    const position = between(first, first.indent, lines.at(-1) as Line);
    return { type: 'blockquote', children: new BlockReader(inner).blocks(), position };
  }

  #list(first: Line): BlockContent {
    const { 1: number, 2: sign } = ITEM.exec(first.text) ?? [];
    const children: ListItem[] = [];
    for (let line: Line | undefined = first; line && startOf(line) === 'item'; line = this.#line()) {
      const { 0: marker = '', 2: itsSign } = ITEM.exec(line.text) ?? [];
      if (itsSign !== sign) break;
      children.push(this.#item(line, marker));
    }
    const position = around(first, children);
    return { type: 'list', ordered: number !== undefined, start: number ? Number(number) : null, children, position };
  }

  #item(first: Line, marker: string): ListItem {
    const content = partOf(first, marker.length);
    if (startOf(content) !== 'text' || marker.endsWith('     ')) throw NOT_PLAIN;
    this.next++;
    const rest = this.#takeWhile((line) => line.indent >= marker.length || isBlank(line));
    this.#refuseLazyLine();
    const inner = (line: Line): Line => partOf(line, Math.min(marker.length, line.text.length));
    const children = rest.every(isBlank)
      ? [paragraphOf([content])]
      : new BlockReader([content, ...rest.map(inner)]).blocks();
    return { type: 'listItem', checked: null, children, position: around(first, children) };
  }
}
