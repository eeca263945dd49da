import type { PhrasingContent, Text } from 'mdast';
import { between, type Line, NOT_PLAIN, type Position, pointIn, trimmed } from './lines.ts';

/** A run of `*` or `_` that may yet be closed, and its place among the nodes. */
interface Opener {
  run: string;
  index: number;
}

interface Roles {
  opens: boolean;
  closes: boolean;
}

/** In order: a link, a tag such as `<feature name>`, a run, an escape, and what starts anything else that is not text. */
const MARKUP =
  /\[([^[\]\\]*)\]\(([^\0- ()<\\&\x7f]*)\)|<(?:\/[a-z][a-z\d-]*|[a-z][a-z\d-]*(?: [a-z][a-z\d-]*){0,9})>|\*+|_+|`+|\\[!-/:-@[-`{-~]|\\$|&#?\w+;|<(?! )|\]\(|\t/gi;

function classOf(character: string | undefined): 'space' | 'punctuation' | 'word' {
  if (character === undefined || /\s/.test(character)) return 'space';
  if (/[a-z\d]/i.test(character)) return 'word';
  return /[\p{P}\p{S}]/u.test(character) ? 'punctuation' : 'word';
}

/** Whether a run can open and close emphasis, by CommonMark's flanking rules. */
function rolesOf(run: string, previous: string | undefined, next: string | undefined): Roles {
  const before = classOf(previous);
  const after = classOf(next);
  const left = after === 'word' || (after === 'punctuation' && before !== 'word');
  const right = before === 'word' || (before === 'punctuation' && after !== 'word');
  const isStar = run[0] === '*';
  return { opens: left && (isStar || before !== 'word'), closes: right && (isStar || after !== 'word') };
}

function joinTexts(nodes: readonly PhrasingContent[]): PhrasingContent[] {
  let text: Text | undefined;
  return nodes.filter((node) => {
    if (text && node.type === 'text') {
      text.value += node.value;
      (text.position as Position).end = (node.position as Position).end;
      return false;
    }
    text = node.type === 'text' ? node : undefined;
    return true;
  });
}

class Phrase {
  readonly #nodes: PhrasingContent[] = [];
  readonly #openers: Opener[] = [];

  /** Without a `>` anywhere in the paragraph, every `<` is text. */
  constructor(readonly mayHaveHtml: boolean) {}

  add(node: PhrasingContent): void {
    this.#nodes.push(node);
  }

  read(line: Line, start: number, end: number): this {
    let from = start;
    while (from < end) {
      MARKUP.lastIndex = from;
      const match = MARKUP.exec(line.text);
      const next = match ? Math.min(match.index, end) : end;
      if (next > from)
        this.add({ type: 'text', value: line.text.slice(from, next), position: between(line, from, line, next) });
      from = match && next < end ? this.#markup(line, match) : end;
    }
    if (from > end) throw NOT_PLAIN;
    return this;
  }

  nodes(): PhrasingContent[] {
    return joinTexts(this.#nodes);
  }

  /** Returns where it ends. */
  #markup(line: Line, { 0: markup, 1: label, 2: url = '', index }: RegExpExecArray): number {
    const end = index + markup.length;
    const first = markup[0];
    if (first === '`') return this.#code(line, markup, index);
    const position = between(line, index, line, end);
    if (label !== undefined && line.text[index - 1] !== '!') {
      const children = new Phrase(this.mayHaveHtml).read(line, index + 1, index + 1 + label.length).nodes();
      this.add({ type: 'link', title: null, url, children, position });
    } else if (first === '*' || first === '_') this.#run(markup, line.text[index - 1], line.text[end], position);
    else if (first === '\\' && markup.length > 1) this.add({ type: 'text', value: markup.slice(1), position });
    else if (first === '<' && markup.length > 1) this.add({ type: 'html', value: markup, position });
    else if (first === '<' && !this.mayHaveHtml) this.add({ type: 'text', value: markup, position });
    else throw NOT_PLAIN;
    return end;
  }

  #code(line: Line, run: string, start: number): number {
    const close = line.text.indexOf(run, start + run.length);
    const end = close + run.length;
    if (close < 0 || line.text[end] === '`') throw NOT_PLAIN;
    const content = line.text.slice(start + run.length, close);
    const isPadded = content.startsWith(' ') && content.endsWith(' ') && /[^ ]/.test(content);
    const value = isPadded ? content.slice(1, -1) : content;
    this.add({ type: 'inlineCode', value, position: between(line, start, line, end) });
    return end;
  }

  #run(run: string, previous: string | undefined, next: string | undefined, position: Position): void {
    const { opens, closes } = rolesOf(run, previous, next);
    const opener = closes ? this.#openers.findLast((each) => each.run[0] === run[0]) : undefined;
    if (!opener) {
      if (opens) this.#openers.push({ run, index: this.#nodes.length });
      this.add({ type: 'text', value: run, position });
      return;
    }
    if (opener !== this.#openers.pop() || opener.run !== run || run.length > 2) throw NOT_PLAIN;
    const children = joinTexts(this.#nodes.splice(opener.index + 1));
    const { start } = (this.#nodes.pop() as Text).position as Position;
    this.add({ type: run.length === 2 ? 'strong' : 'emphasis', children, position: { start, end: position.end } });
  }
}

/** The content of a paragraph, heading or table cell. */
export function readInline(lines: readonly Line[]): PhrasingContent[] {
  const only = lines.length === 1 ? trimmed(lines[0] as Line) : undefined;
  if (only?.text && only.text.search(MARKUP) < 0)
    return [{ type: 'text', value: only.text, position: between(only, 0, only) }];
  const phrase = new Phrase(lines.some(({ text }) => text.includes('>')));
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as Line;
    const words = trimmed(line);
    phrase.read(words, 0, words.text.length);
    const next = lines[index + 1];
    if (!next) break;
    const end = pointIn(next, 1 - next.column);
    if (line.text.endsWith('  '))
      phrase.add({ type: 'break', position: { start: pointIn(words, words.text.length), end } });
    else phrase.add({ type: 'text', value: '\n', position: { start: pointIn(line, line.text.length), end } });
  }
  return phrase.nodes();
}
