import { plainText } from '../../parse/markdown.ts';
import type { Source } from '../../parse/source.ts';
import { plainNumber } from './ids.ts';
import { type Heading, titleFrom } from './outline.ts';
import { narrow } from './words.ts';

/** "6. Rules", "§4.1 Intake", "🚀 Section 2: Scope", "A.1 Skills", "第3章". */
const NUMBERED =
  /^[^\p{L}\d]{0,8}(?:section |第 ?)?(\d{1,3}[a-z]?(?:\.\d{1,3}){0,5}[a-z]?|[A-Z](?:\.\d{1,3}){1,5})(?![a-z\d]|\.\d)/iu;
/** "decision 4: cache", "r4. storage". Steps and rules are numbered within a section, so they are not one. */
const ORDINAL = /^[^\p{L}\d]{0,8}(?!step|rule|ac\b)(?:\p{L}{1,20}[ -]?){1,2}?(\d{1,3}(?:\.\d{1,3}){0,5})(?![a-z\d])/u;

export function readHeadings(source: Source): Heading[] {
  const headings: Heading[] = [];
  const open: Heading[] = [];
  let entries = 0;
  // While a heading is open, its `entries` is the count at its start.
  const close = (lastLine: number): void => {
    const heading = open.pop() as Heading;
    heading.lastLine = lastLine;
    heading.entries = entries - heading.entries;
  };
  for (const node of source.nodes('heading', 'listItem', 'tableRow', 'paragraph')) {
    const isLeadIn = node.type === 'paragraph' && node.children[0]?.type === 'strong';
    if (node.type === 'paragraph' && !(isLeadIn && node.position?.start.column === 1)) continue;
    if (node.type !== 'heading') {
      entries++;
      continue;
    }
    const range = source.rangeOf(node);
    while ((open.at(-1)?.depth ?? 0) >= node.depth) close(range.line - 1);
    entries++;
    const text = plainText(node);
    const narrowed = narrow(text);
    const hasDigit = /\d/.test(narrowed);
    const { 0: lead = '', 1: number } = (hasDigit && NUMBERED.exec(narrowed)) || [];
    const ordinal = hasDigit && !number ? ORDINAL.exec(narrowed.toLowerCase())?.[1] : undefined;
    const heading: Heading = {
      label: number ?? '',
      title: titleFrom(text.slice(lead.length)),
      range,
      lastLine: source.lines.length,
      depth: node.depth,
      text,
      number: number && plainNumber(number),
      ordinal: ordinal && plainNumber(ordinal),
      entries,
    };
    headings.push(heading);
    open.push(heading);
  }
  while (open.length > 0) close(source.lines.length);
  return headings;
}
