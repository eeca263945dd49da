import type { Nodes, Root } from 'mdast';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTable } from 'micromark-extension-gfm-table';
import remarkFrontmatter from 'remark-frontmatter';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

// Tables alone: the rest of GFM costs a third more time and changes no finding.
const processor = unified()
  .use(remarkParse)
  .use(remarkFrontmatter)
  .data('micromarkExtensions', [gfmTable()])
  .data('fromMarkdownExtensions', [gfmTableFromMarkdown()]);

/** `text` has no BOM, which remark's offsets would ignore. Go through `Source`, which checks the limits first. */
export function parseMarkdown(text: string): Root {
  return processor.parse(text);
}

/** A node and everything below it, in document order. */
export function descendants(root: Nodes): Nodes[] {
  const nodes: Nodes[] = [];
  const visit = (node: Nodes): void => {
    nodes.push(node);
    if ('children' in node) for (const child of node.children) visit(child);
  };
  visit(root);
  return nodes;
}

export function spanOf(node: Nodes): { start: number; end: number } {
  return { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 };
}

/** What a reader sees: no emphasis marks, link targets or HTML. */
export function plainText(node: Nodes): string {
  if (node.type === 'html') return '';
  if (node.type === 'break') return '\n';
  if ('value' in node) return node.value;
  return 'children' in node ? node.children.map(plainText).join('') : '';
}
