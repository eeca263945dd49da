import type { Nodes } from 'mdast';
import { spanOf } from '../../parse/markdown.ts';
import type { Source } from '../../parse/source.ts';
import { narrow } from '../outline/words.ts';

/** The underscores of `__tests__/a.md` are no emphasis, nor is the first in "[Source: _drafts/a.md] idx_ prefix". */
function isPartOfPath(text: string, start: number, end: number): boolean {
  return text.startsWith('_/', end - 1) || (text[start - 1] === ' ' && /^_[\w-]+\/\S*\] /.test(text.slice(start, end)));
}

interface Overwrite {
  start: number;
  text: string;
}

/** Adds what to write over a node's marks. */
function overwrite(node: Nodes, text: string, edits: Overwrite[]): void {
  const { start, end } = spanOf(node);
  const markdown = text.slice(start, end);
  if (node.type === 'inlineCode') edits.push({ start, text: markdown.replaceAll('`', ' ') });
  // `<name>` is a placeholder more often than a tag, and has to stay one.
  else if (!('children' in node))
    edits.push({ start, text: (/^<[\w-]+>$/.test(markdown) ? '*' : ' ').repeat(markdown.length) });
  else if (node.type === 'link' || !isPartOfPath(text, start, end)) {
    const first = node.children[0];
    const from = first ? spanOf(first).start : end;
    const to = first ? spanOf(node.children.at(-1) ?? first).end : end;
    // A source bracket may be a link's text.
    const isSource = /^\[Source:/i.test(markdown);
    if (!isSource) edits.push({ start, text: ' '.repeat(from - start) });
    edits.push({ start: to, text: (isSource ? ']' : '').padEnd(end - to) });
  }
}

/** A document without emphasis marks, backticks, link targets, images and inline HTML. Every offset holds. */
export function bareText(source: Source): string {
  const text = narrow(source.text);
  const edits: Overwrite[] = [];
  for (const node of source.nodes('html', 'image', 'inlineCode', 'strong', 'emphasis', 'link'))
    overwrite(node, text, edits);
  const bare = edits
    .sort((a, b) => a.start - b.start)
    .reduce((done, edit) => done + text.slice(done.length, edit.start) + edit.text, '');
  return bare + text.slice(bare.length);
}
