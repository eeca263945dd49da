import type { Heading, Paragraph, TableRow } from 'mdast';
import { plainText, spanOf } from './markdown.ts';
import type { Source } from './source.ts';

/** A run of prose: never a fence, frontmatter or an HTML block. */
export interface ProseBlock {
  node: Heading | Paragraph | TableRow;
  /** The Markdown as written, from `start` in the source's text. Hard-wrapped lines stay together. */
  text: string;
  start: number;
  /** The plain text of the headings above it, outermost first. */
  headings: readonly string[];
}

export function proseBlocks(source: Source): readonly ProseBlock[] {
  return source.derive(readBlocks);
}

function readBlocks(source: Source): ProseBlock[] {
  let open: { depth: number; title: string }[] = [];
  let headings: string[] = [];
  return source.nodes('heading', 'paragraph', 'tableRow').map((node) => {
    const { start, end } = spanOf(node);
    const block = { node, text: source.text.slice(start, end), start, headings };
    if (node.type !== 'heading') return block;
    open = open.filter(({ depth }) => depth < node.depth);
    block.headings = open.map(({ title }) => title);
    open.push({ depth: node.depth, title: plainText(node) });
    headings = open.map(({ title }) => title);
    return block;
  });
}
