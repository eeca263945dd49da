import type { TableCell, TableRow } from 'mdast';
import { plainText } from '../../../parse/markdown.ts';
import { titleFrom } from '../../outline/outline.ts';
import { matchAt } from '../../outline/words.ts';
import type { Citation, Reading, Reference, Work } from '../citation.ts';
import { firstDoubt } from '../doubts.ts';
import { pathMentions } from '../mentions.ts';
import type { Passage } from '../passage.ts';
import { located, readSeries } from '../series.ts';
import { isRetired } from './ids.ts';

/** `AC-1`, `AC1`, `PAY-AC1` and `DAC-1`, at the start of a cell. */
const CRITERION = /^[\s|]*(?=(?:[A-Z][A-Z\d]{0,8}-|D)?AC[- ]?\d)/;
/** "### Story 2: Pay (story-pay.md)" and "**Story:** Pay". */
const STORY_HEADING = /^[#\s]*(?:user )?story(?: \d+)?\s*[:—–-]\s*([^(\n]*)/i;
const NAMES_STORY = /story-/i;
const STORY_FILE = /(?:^|\/)story-[^/]*$/i;

const UP_TO_CRITERION = /[^\n]{1,120}?(?<![\w-])(?=AC-?\d)/y;
const NAMES_TEST = /\p{L}.*\d|\d\.\d|\p{L}.{7}/u;
const TEST_DOCUMENT = /(?:^|\/)(?:test-spec\.md$|tests?\/)/i;

const isStoryFile = (document: Reference): boolean => document.by === 'path' && STORY_FILE.test(document.path);

function storyFileIn(passage: Passage): Reference | undefined {
  if (!NAMES_STORY.test(passage.text)) return undefined;
  const paths = pathMentions(passage).map(({ document }) => document);
  const stories = paths.filter(isStoryFile);
  return stories.length === 1 ? stories[0] : undefined;
}

/** The places of a table's columns, or -1. */
type Columns = Record<'test' | 'scenario' | 'story', number>;

function columnsOf(header: TableRow | undefined): Columns {
  const titles = header?.children.map((cell) => plainText(cell).trim()) ?? [];
  const placeOf = (title: RegExp): number => titles.findIndex((each) => title.test(each));
  return {
    test: placeOf(/^tests?\b/i),
    scenario: placeOf(/scenario|description/i),
    story: placeOf(/^(?:user )?stor(?:y|ies)(?: file| id)?$/i),
  };
}

function testOf(passage: Passage, columns: Columns, row: TableRow): Work | undefined {
  const id = row.children[columns.test];
  const label = id ? titleFrom(plainText(id)) : '';
  // A dash or "n/a" says that the criterion has no test, and a bare number is a count.
  if (!NAMES_TEST.test(label)) return undefined;
  const scenario = row.children[columns.scenario];
  const title = scenario ? titleFrom(plainText(scenario)) : '';
  return { label, title, range: passage.range(0, passage.text.length), isTask: false, isTest: true };
}

function* rowCitations(passage: Passage, row: TableRow, columns: Columns, above?: Reference): Generator<Citation> {
  const cellText = (cell: TableCell): string =>
    passage.text.slice(passage.spanOf(cell).start, passage.spanOf(cell).end);
  const cell = row.children.find((each) => CRITERION.test(cellText(each)));
  if (!cell) return;
  const storyCell = row.children[columns.story];
  const named: Reference | undefined = storyCell && { by: 'story', name: titleFrom(plainText(storyCell)) };
  const story = storyFileIn(passage) ?? named ?? above;
  const start = passage.spanOf(cell).start + (CRITERION.exec(cellText(cell))?.[0].length ?? 0);
  const { entries, end } = readSeries(passage.text.slice(0, passage.spanOf(cell).end), start);
  const work = testOf(passage, columns, row);
  passage.claim(0, end);
  for (const entry of entries) {
    const initials = /^(.+)-AC$/.exec(entry.locator.prefix)?.[1];
    if (initials) entry.locator.prefix = 'AC';
    if (entry.locator.prefix !== 'AC') continue;
    const isNamed = story !== undefined && (story.by === 'path' || !initials);
    const document: Reference = isNamed ? story : { by: 'story', name: initials ?? '' };
    yield { form: 'row', document, ...located(passage, entry), title: undefined, work };
  }
}

/** In a test spec, a line with one story's file goes on to that story's criteria: "story-pay.md covers AC-1 to AC-3". */
function* lineCitations(passage: Passage): Generator<Citation> {
  const mentions = pathMentions(passage);
  for (const [index, { end, document }] of mentions.entries()) {
    if (!isStoryFile(document)) continue;
    const gap = matchAt(UP_TO_CRITERION, passage.text, end)?.[0];
    const start = end + (gap?.length ?? 0);
    const [previous, next] = [mentions[index - 1], mentions[index + 1]];
    const sharesLine = [previous, next].some(
      (other) => other && passage.range(other.start, other.end).line === passage.range(end, end).line,
    );
    if (gap === undefined || sharesLine || /stor(?:y|ies)/i.test(gap) || passage.isClaimed(start)) continue;
    // What follows the name directly is prose's to read, with its quotation.
    if (!/[\p{L}\d|]/u.test(gap)) continue;
    const series = readSeries(passage.text, start);
    passage.claim(start, series.end);
    const doubt = firstDoubt({ example: passage.isExample(start), retired: isRetired(passage, start) });
    for (const entry of series.entries.filter(({ locator }) => locator.prefix === 'AC')) {
      yield { form: 'row', document, ...located(passage, entry), title: undefined, doubt };
    }
  }
}

const isCriterionRow = ({ block, text }: Passage): boolean => block.node.type === 'tableRow' && text.includes('AC');

/** Table rows that name a criterion. Its story comes from the row, or else from the heading above. */
export function* traceabilityRows({ source, passages }: Reading): Generator<Citation> {
  const isAboutTests = TEST_DOCUMENT.test(source.path);
  if (!isAboutTests && !passages.some(isCriterionRow)) return;
  const columns = new Map<TableRow, Columns>();
  for (const { children } of source.nodes('table')) {
    const own = columnsOf(children[0]);
    for (const row of children) columns.set(row, own);
  }
  let above: { story: Reference; depth: number } | undefined;
  for (const passage of passages) {
    const { node } = passage.block;
    if (node.type === 'tableRow' && isCriterionRow(passage))
      yield* rowCitations(passage, node, columns.get(node) as Columns, above?.story);
    if (isAboutTests && NAMES_STORY.test(passage.text)) yield* lineCitations(passage);
    if (node.type === 'tableRow') continue;
    const name = STORY_HEADING.exec(passage.text)?.[1];
    if (node.type === 'paragraph' && name === undefined) continue;
    const depth = node.type === 'heading' ? node.depth : Number.POSITIVE_INFINITY;
    const file = storyFileIn(passage);
    if (file || name !== undefined || depth <= (above?.depth ?? depth)) {
      const isStory = file !== undefined || name !== undefined;
      const story: Reference = file ?? { by: 'story', name: titleFrom(name ?? passage.text.replace(/^#+/, '')) };
      // A plain heading may be a story's title too, but it gives way to any heading below it.
      above = { story, depth: isStory ? depth : Number.POSITIVE_INFINITY };
    }
  }
}
