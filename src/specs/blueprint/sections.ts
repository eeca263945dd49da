import type { Heading, ListItem, RootContent } from 'mdast';
import { plainText } from '../../parse/markdown.ts';
import type { Source } from '../../parse/source.ts';
import { isPlainEnglish, wordsOf } from '../outline/words.ts';

export interface Section {
  heading: Heading;
  title: string;
  /** Up to the next heading that is as shallow, so with its subsections. */
  content: RootContent[];
}

/** Text pasted from a web page has no-break spaces. Offsets stay the same. */
export function withPlainSpaces(text: string): string {
  return text.includes('\u00a0') ? text.replaceAll('\u00a0', ' ') : text;
}

/** Headings in quotations and lists start no section. */
export function sectionsOf(source: Source): readonly Section[] {
  return source.derive(readSections);
}

function readSections(source: Source): Section[] {
  const sections: Section[] = [];
  let open: Section[] = [];
  for (const node of source.markdown().children) {
    if (node.type === 'heading') open = open.filter(({ heading }) => heading.depth < node.depth);
    for (const section of open) section.content.push(node);
    if (node.type !== 'heading') continue;
    const section = { heading: node, title: withPlainSpaces(plainText(node)).trim(), content: [] };
    sections.push(section);
    open.push(section);
  }
  return sections;
}

/** Lower-case words without markup or punctuation, for comparing what two texts say. */
export function folded(text: string): string {
  if (isPlainEnglish(text)) return wordsOf(text).join(' ');
  const words = text.normalize('NFKC').toLowerCase();
  return words.match(/[\p{L}\p{M}\p{N}]+/gu)?.join(' ') ?? '';
}

/** `9. Assumptions & Open Questions (draft)` is `assumptions open questions`. */
export function bareTitle(title: string): string {
  return folded(title.replace(/\([^()]*\)/g, '')).replace(/^(?:\d+ )+|\band /g, '');
}

/** The items of the lists among `nodes`, without nested ones. */
export function listItems(nodes: readonly RootContent[]): ListItem[] {
  return nodes.flatMap((node) => (node.type === 'list' ? node.children : []));
}

/** Like `plainText`, with a line break between the blocks of a list or a quotation. */
export function blockText(node: RootContent): string {
  if (node.type === 'code') return '';
  const isContainer = node.type === 'list' || node.type === 'listItem' || node.type === 'blockquote';
  return isContainer ? node.children.map(blockText).join('\n') : plainText(node);
}
