import type { List, ListItem, Paragraph, RootContent } from 'mdast';
import { plainText, spanOf } from '../../parse/markdown.ts';
import type { Source } from '../../parse/source.ts';
import { type Heading, type Item, titleFrom } from './outline.ts';

const CRITERIA_TITLE =
  /acceptance (?:criteri|scenario)|^ACs?$|受け?入れ?(?:基準|条件)|验收标准|驗收標準|(?:수락|인수|수용) ?(?:기준|조건)|crit[eéè]r\S{0,4} d\S{0,2} ?ac|akzeptanzkrit|критерии при/i;
const NOT_CRITERIA = /coverage|validation|verification|review|mapping|status|check|trace/i;

/** A stretch of a document whose list items are criteria, numbered `prefix` `base`N. */
interface Holder {
  firstLine: number;
  lastLine: number;
  prefix: string;
  base: string;
}

/** Criteria that are "never written out": item 2 under Requirement 3 is 3.2, and item 2 of a story is AC 2. */
function holdersOf(source: Source, headings: readonly Heading[], declared: readonly Item[]): Holder[] {
  const parents = declared.filter(({ prefix, form }) => form === 'heading' && (prefix === 'REQ' || prefix === 'US'));
  if (parents.length > 0) {
    return parents.map(({ prefix, number, range, lastLine }) => ({
      firstLine: range.line,
      lastLine,
      prefix,
      base: `${number}.`,
    }));
  }
  const isTitle = (text: string): boolean => text.length < 80 && CRITERIA_TITLE.test(text) && !NOT_CRITERIA.test(text);
  const titled = headings
    .filter(({ title }) => isTitle(title))
    .map(({ range, lastLine }) => ({ firstLine: range.line, lastLine, prefix: 'AC', base: '' }));
  if (titled.length > 0) return titled;
  const leadIn = source.markdown().children.find((node) => node.type === 'paragraph' && isTitle(plainText(node)));
  if (!leadIn) return [];
  const firstLine = source.rangeOf(leadIn).line;
  const next = headings.find(({ range }) => range.line > firstLine);
  return [{ firstLine, lastLine: (next?.range.line ?? source.lines.length + 1) - 1, prefix: 'AC', base: '' }];
}

type Entry = [number: number, node: ListItem | Paragraph];

/** As written, unless the author left the counting to the renderer by repeating one number. */
function numberedEntries(source: Source, lists: readonly List[]): Entry[] {
  const items = lists.flatMap(({ children }) => children);
  const written = items.map((item) => Number.parseInt(source.text.slice(spanOf(item).start).slice(0, 9), 10));
  const repeats = new Set(written).size < written.length;
  return items.map((item, index) => [repeats ? index + 1 : (written[index] ?? 0), item]);
}

function criteriaIn(source: Source, nodes: readonly RootContent[], { prefix, base }: Holder): Item[] {
  const lists = nodes.filter((node) => node.type === 'list');
  const ordered = lists.filter((list) => list.ordered);
  const scenarios = nodes.filter(
    (node): node is Paragraph => node.type === 'paragraph' && /^given\b/i.test(plainText(node)),
  );
  const unnumbered = scenarios.length > 0 ? scenarios : lists.flatMap(({ children }) => children);
  const entries =
    ordered.length > 0 ? numberedEntries(source, ordered) : unnumbered.map((node, index): Entry => [index + 1, node]);
  return entries.map(([number, node]) => {
    const { line, endLine } = source.rangeOf(node);
    return {
      prefix,
      number: `${base}${number}`,
      label: `${prefix === 'REQ' ? 'Requirement ' : prefix === 'US' ? 'US' : 'AC '}${base}${number}`,
      title: titleFrom(plainText(node)),
      range: source.lineRange(line),
      lastLine: endLine,
      form: ordered.length > 0 ? 'numbered' : 'implied',
    };
  });
}

export function readCriteria(source: Source, headings: readonly Heading[], declared: readonly Item[]): Item[] {
  const nodes = source.markdown().children;
  const lineOf = (index: number): number => nodes[index]?.position?.start.line ?? Number.POSITIVE_INFINITY;
  let first = 0;
  const criteria = holdersOf(source, headings, declared).flatMap((holder) => {
    while (lineOf(first) < holder.firstLine) first++;
    let end = first;
    while (lineOf(end) <= holder.lastLine) end++;
    return criteriaIn(source, nodes.slice(first, end), holder);
  });
  // Where criteria carry ids, the lists under them hold steps, unless one numbering runs through them all.
  const hasIds = declared.some(({ prefix, form }) => prefix === 'AC' && form !== 'mention');
  const isWrittenSo = ({ number, range }: Item): boolean =>
    Number.parseInt(source.lines[range.line - 1] ?? '', 10) === Number(number);
  const runsThrough = criteria.every(isWrittenSo);
  return criteria.filter(({ prefix }) => prefix !== 'AC' || !hasIds || runsThrough);
}
