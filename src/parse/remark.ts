import type { Root } from 'mdast';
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

/** `text` has no BOM, which remark's offsets would ignore. */
export function parseWithRemark(text: string): Root {
  return processor.parse(text);
}
