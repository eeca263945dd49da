import type { Root, RootContent } from 'mdast';
import { descendants, FRONTMATTER, spanOf } from './markdown.ts';
import { BlockReader, HEADING } from './plain/blocks.ts';
import { between, type Line, NOT_PLAIN, type Position, splitLines } from './plain/lines.ts';
import defer * as remark from './remark.ts';

interface Section {
  nodes: RootContent[];
  /** The index of the line after it. */
  next: number;
}

/** A link definition, which changes how brackets read everywhere, or a NUL, which remark replaces. */
const AFFECTS_ALL = /^[-+*>\d.) \t]*\[(?:[^[\]\\]|\\[\s\S])*\]:|\0/m;

function startsSection({ text }: Line): boolean {
  return text[0] === '#' && HEADING.test(text);
}

function readFrontmatter(yaml: string | undefined, lines: readonly Line[]): Section {
  if (yaml === undefined) return { nodes: [], next: 0 };
  const next = yaml.split('\n').length + 1;
  const position = between(lines[0] as Line, 0, lines[next - 1] as Line);
  return { nodes: [{ type: 'yaml', value: yaml.slice(0, -1), position }], next };
}

function plainSection(lines: readonly Line[], first: number): Section | undefined {
  try {
    const reader = new BlockReader(lines, first);
    return { nodes: reader.blocks(startsSection), next: reader.next };
  } catch (error) {
    if (error === NOT_PLAIN) return undefined;
    throw error;
  }
}

function remarkFrom(text: string, first: Line, end?: number): RootContent[] {
  // After an empty line, a leading "---" opens no frontmatter.
  const tree = remark.parseWithRemark(`\n${text.slice(first.offset, end)}`);
  const moved = ({ line, column, offset = 0 }: Position['start']): Position['start'] => ({
    line: line + first.number - 2,
    column,
    offset: offset + first.offset - 1,
  });
  for (const node of descendants(tree))
    node.position &&= { start: moved(node.position.start), end: moved(node.position.end) };
  return tree.children;
}

function remarkSection(text: string, lines: readonly Line[], first: number): Section {
  let next = first + 1;
  while (next < lines.length && !startsSection(lines[next] as Line)) next++;
  const heading = lines[next];
  // A "# " line in a fence or HTML is no heading. If this one is not, remark takes all the rest.
  if (heading) {
    const nodes = remarkFrom(text, lines[first] as Line, heading.offset + heading.text.length);
    const last = nodes.pop();
    if (last?.type === 'heading' && spanOf(last).start === heading.offset) return { nodes, next };
  }
  return { nodes: remarkFrom(text, lines[first] as Line), next: lines.length };
}

/**
 * The tree that remark gives, but for the lists' `spread`. remark's time would be two thirds of a cold run, so a
 * section of plain Markdown is read line by line, and remark gets every other one. Go through `Source`, which
 * normalises the text and checks the limits first.
 */
export function parseMarkdown(text: string): Root {
  const yaml = FRONTMATTER.exec(text)?.[2];
  const isAffected = (text.includes(']:') || text.includes('\0')) && AFFECTS_ALL.test(text);
  if (isAffected || (yaml === undefined && text.startsWith('---'))) return remark.parseWithRemark(text);
  const lines = splitLines(text);
  let section = readFrontmatter(yaml, lines);
  const children = section.nodes;
  while (section.next < lines.length) {
    section = plainSection(lines, section.next) ?? remarkSection(text, lines, section.next);
    for (const node of section.nodes) children.push(node);
  }
  const position = between(lines[0] as Line, 0, lines.at(-1) as Line);
  return { type: 'root', children, position };
}
