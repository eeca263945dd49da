import { descendants, spanOf } from '../../parse/markdown.ts';
import type { ProseBlock } from '../../parse/prose.ts';
import { withPlainSpaces } from './sections.ts';

const QUOTATION =
  /"[^"]{1,400}"|“[^“”]{1,400}”|„[^„“]{1,400}“|«[^«»]{1,400}»|(?<![\p{L}\p{N}])['‘][^'‘’\n]{1,200}['’](?![\p{L}\p{N}])/gu;

const blank = (text: string): string => '~'.repeat(text.length);

/** A block's text with inline code and comments blanked out. Offsets stay the same. */
function withoutCode({ node, text, start }: ProseBlock): string {
  if (!/[`<]/.test(text)) return text;
  let result = '';
  for (const span of descendants(node).filter(({ type }) => type === 'inlineCode' || type === 'html')) {
    const { start: from, end: to } = spanOf(span);
    result += text.slice(result.length, from - start) + blank(text.slice(from - start, to - start));
  }
  return result + text.slice(result.length);
}

/** What the author asserts: code and quotations, which are examples or other people's words, become runs of `~`. */
export function ownWords(block: ProseBlock): string {
  const text = withPlainSpaces(withoutCode(block));
  return /["“„«'‘]/.test(text) ? text.replace(QUOTATION, blank) : text;
}
