import type { Nodes, PhrasingContent, Root } from 'mdast';
import { FileError } from '../core/errors.ts';
import { checkMarkdownLimits } from '../parse/limits.ts';
import { parseMarkdown } from '../parse/tree.ts';

/** A paragraph, heading, table row or piece of code without its layout, and the line that it starts on, from 0. */
export interface Unit {
  line: number;
  form: string;
}

/** Gives the normal form of fenced code. */
export type CodeForm = (language: string, code: string) => string;

/** Sets markup apart from text, in which the parser replaces this character. */
const MARK = '\0';

/** Our parser has no footnotes. Read as list items, they are the same with and without blank lines between them. */
const FOOTNOTE = /^\[\^[^\]\s]+\]:/gm;

/** Prettier's parser is older than CommonMark, and may take a `_` or `*` in text for emphasis and respell it. */
function textForm(text: string): string {
  return text.replaceAll('_', '*');
}

function inlineForm(nodes: readonly PhrasingContent[]): string {
  const formOf = (node: PhrasingContent): string => {
    const inner = 'children' in node ? node.children.map(formOf).join('') : '';
    if (node.type === 'text') return textForm(node.value);
    if (node.type === 'emphasis') return `*${inner}*`;
    if (node.type === 'strong') return `**${inner}**`;
    // As it would read without its definition, which may come from another source.
    if (node.type === 'linkReference' || node.type === 'imageReference') {
      const label = { full: `[${node.label}]`, collapsed: '[]', shortcut: '' }[node.referenceType];
      return textForm(node.type === 'linkReference' ? `[${inner}]${label}` : `![${node.alt}]${label}`);
    }
    const { url = '', title, alt, value } = node as Partial<Record<'url' | 'title' | 'alt' | 'value', string>>;
    return [MARK, node.type, inner || alt || value?.trim(), url, title, MARK].join(MARK);
  };
  return nodes.map(formOf).join('').replace(/\s+/g, ' ').trim();
}

function leafForm(node: Nodes, codeForm: CodeForm): string | undefined {
  switch (node.type) {
    case 'paragraph':
      return inlineForm(node.children).replace(/^\[X\]/, '[x]');
    case 'heading':
      return node.depth + inlineForm(node.children);
    case 'tableRow':
      return node.children.map((cell) => inlineForm(cell.children)).join(`${MARK}|`);
    case 'code':
      return [node.lang, node.meta, codeForm(node.lang?.toLowerCase() ?? '', node.value)].join(MARK);
    case 'definition':
      return [node.identifier, node.url, node.title].join(MARK);
    case 'html':
      return node.value.replace(/\s+/g, ' ').trim();
    default:
      return 'children' in node && node.children.length > 0 ? undefined : '';
  }
}

function treeOf(text: string): Root | undefined {
  try {
    checkMarkdownLimits('', text);
    // After an empty line, a leading "---" opens no frontmatter.
    return parseMarkdown(`\n${text.replace(FOOTNOTE, '- $&')}`);
  } catch (error) {
    if (error instanceof FileError) return undefined;
    throw error;
  }
}

/**
 * The units of Markdown without frontmatter. Each names the lists and quotes that it stands in but nothing of its
 * neighbours, so two texts that are joined have the units of both.
 */
export function markdownUnits(text: string, codeForm: CodeForm): Unit[] {
  const tree = treeOf(text);
  if (!tree) return text.split('\n').flatMap((form, line) => (form.trim() ? { line, form } : []));
  const units: Unit[] = [];
  const visit = (node: Nodes, containers: string): void => {
    const form = leafForm(node, codeForm);
    if (form !== undefined) {
      units.push({ line: (node.position?.start.line ?? 2) - 2, form: containers + node.type + MARK + form });
      return;
    }
    const own = node.type === 'list' ? (node.ordered ? '1.' : '-') : node.type === 'table' ? node.align?.join() : '';
    for (const [index, child] of ('children' in node ? node.children : []).entries())
      visit(child, `${containers}${node.type}${own}${node.type === 'listItem' && index > 0 ? '+' : ''}/`);
  };
  for (const child of tree.children) visit(child, '');
  return units;
}
