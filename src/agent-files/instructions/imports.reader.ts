import type { Range } from '../../core/range.ts';
import { matchesOf } from '../../core/text.ts';
import { spanOf } from '../../parse/markdown.ts';
import type { Source } from '../../parse/source.ts';
import { defineReader } from '../../project/define.ts';
import type { Imports } from '../../runtimes/define.ts';

/** Something that one syntax takes for an import. `@alice` and `@types/node` are such until they are resolved. */
export interface ImportMention {
  syntax: Imports['syntax'];
  /** The path that the runtime looks for. */
  target: string;
  range: Range;
  /** It stands in running text, not in a comment, HTML or code. */
  isProse: boolean;
  /** A bracket stands right before it, as in `(@docs/a.md)`, so the runtime passes over it. */
  isBracketed?: boolean;
}

interface Span {
  start: number;
  end: number;
}

type Found = Span & Pick<ImportMention, 'target' | 'isBracketed'>;

const MAY_IMPORT = /(?<![\w`])@[\p{L}\p{N}._~/]|#\[\[file:/u;

function matchesIn(text: string, pattern: RegExp, offset = 0): Found[] {
  return matchesOf(pattern, text).map(({ 0: whole, 1: target = '', index }) => ({
    target,
    start: offset + index,
    end: offset + index + whole.length,
  }));
}

/** Returns a test of whether an offset is in one of the spans, which must be in order. */
function within(spans: readonly Span[]): (offset: number) => boolean {
  return (offset) => {
    let [low, high] = [0, spans.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((spans[middle]?.end ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return (spans[low]?.start ?? Number.POSITIVE_INFINITY) <= offset;
  };
}

function inProse(source: Source, pattern: RegExp): Found[] {
  return source
    .nodes('text')
    .map(spanOf)
    .flatMap(({ start, end }) => matchesIn(source.text.slice(start, end), pattern, start));
}

function outside(spans: readonly Span[], found: readonly Found[]): Found[] {
  const isInside = within(spans);
  return found.filter(({ start }) => !isInside(start));
}

const FINDERS: Record<Imports['syntax'], (source: Source) => Found[]> = {
  // Claude Code: in Markdown's text. A backslash lets a path hold a space, as in `@docs/style\ guide.md`.
  prose: (source) =>
    inProse(source, /(?<![^\s(])@([\w.~/-](?:\\ |[^\s\\]){0,500})/g).map((found) => ({
      ...found,
      target: found.target.replaceAll('\\ ', ' ').replace(/#.*|[.,;:!?)\]]+$/, ''),
      ...(source.text[found.start - 1] === '(' && { isBracketed: true }),
    })),
  // Gemini CLI: from white space to white space, punctuation included, anywhere but between backticks.
  word: ({ text }) =>
    outside(
      matchesIn(text, /(`{1,20})[\s\S]*?\1/g),
      matchesIn(text, /(?<![^ \t\n(])@([A-Za-z./][^ \t\n]{0,500})/g),
    ).map((found) => ({ ...found, ...(text[found.start - 1] === '(' && { isBracketed: true }) })),
  // Copilot CLI: whatever has a dot or a slash, anywhere but in a code span or a fence.
  path(source) {
    const code = [...source.nodes('inlineCode'), ...source.nodes('code')].map(spanOf);
    const fenced = code.filter(({ start }) => /[`~]/.test(source.text.charAt(start))).sort((a, b) => a.start - b.start);
    return outside(fenced, matchesIn(source.text, /(?<!\w)@([^\s"'`]{1,500})/g))
      .map((found) => ({ ...found, target: found.target.replace(/[.,;:!?)\]]+$/, '') }))
      .filter(({ target }) => /[./]/.test(target));
  },
  // Kiro: `#[[file:path]]`, with or without lines such as `:12-20`.
  reference: (source) =>
    inProse(source, /#\[\[file:([^\]\n]{1,500})\]\]/g).map((found) => ({
      ...found,
      target: found.target.trim().replace(/#.*|:[\d-]+$/, ''),
    })),
};

export default defineReader<ImportMention[]>({
  id: 'imports',
  kinds: ['instructions', 'scoped-rule'],
  extract(source) {
    if (!MAY_IMPORT.test(source.text)) return [];
    const isProse = within(source.nodes('text').map(spanOf));
    return (Object.keys(FINDERS) as Imports['syntax'][]).flatMap((syntax) =>
      FINDERS[syntax](source).map(({ start, end, ...found }) => ({
        ...found,
        syntax,
        range: source.range(start, end),
        isProse: isProse(start),
      })),
    );
  },
});
