import { plainText } from '../../../parse/markdown.ts';
import { REQUIREMENT_WORDS } from '../../outline/ids.ts';
import { titleFrom } from '../../outline/outline.ts';
import { matchAt } from '../../outline/words.ts';
import type { Citation, Numbered, Reading, Reference, Work } from '../citation.ts';
import { type Doubt, firstDoubt } from '../doubts.ts';
import { type Passage, passagesWith } from '../passage.ts';
import { located, readBareEntry, readSeries, type Series } from '../series.ts';
import { isRetired } from './ids.ts';

const ALL = /all\b(?!\s+(?:of|except|but)\b)/iy;

/** The list at `offset`, whose bare numbers take the prefix of the tag. */
function taggedSeries(passage: Passage, offset: number, prefix: string, word: string): Series {
  const like: Numbered = { type: 'id', prefix, number: '', digits: '', written: word };
  const text = passage.withoutWildcards;
  const series = readSeries(text, offset, readBareEntry(text, offset, like, true));
  passage.claim(offset, series.end);
  return { ...series, entries: series.entries.filter(({ locator }) => locator.type === 'id') };
}

function tagged(passage: Passage, { entries }: Series, document: Reference, doubt?: Doubt): Citation[] {
  return entries.map((entry) => ({
    form: 'tag',
    document,
    ...located(passage, entry),
    title: undefined,
    doubt: doubt ?? firstDoubt({ groundwork: entry.locator.number === '0' }),
  }));
}

/** Spec Kit's `[US2]` and `[US1, US3]`. */
export function* storyTags({ passages }: Reading): Generator<Citation> {
  for (const passage of passages) {
    for (const { index } of passage.unclaimed(/\[(?=US-?\d)/g)) {
      const series = taggedSeries(passage, index + 1, 'US', 'US');
      const doubt = firstDoubt({ example: passage.isExample(index), syntax: passage.isCode(index) });
      yield* tagged(passage, series, { by: 'feature' }, passage.task ? undefined : doubt);
    }
  }
}

const CRITERION_TAG = /(?:\(|\[(?:Source: ?)?)\s{0,4}(?:ACs?\s{0,4}:\s{0,4}|ACs? {1,4}(?=[#\d])|AC(?=#)|(?=AC-?\d))/g;

const OTHER_DOCUMENT = /(?:\bstory \d[\d.]*|\.md) ?$/i;

/** BMAD's `(AC: 1, 3)`, `(AC: #1-4)` and `(AC: all)`. */
export function* criterionTags({ passages }: Reading): Generator<Citation> {
  for (const passage of passagesWith(CRITERION_TAG, passages)) {
    // Source brackets are claimed whole, and `[Source: AC 3]` is one of ours.
    for (const { 0: tag, index } of passage.text.matchAll(CRITERION_TAG)) {
      const start = index + tag.length;
      if (matchAt(ALL, passage.text, start)) {
        const locator = { type: 'all', written: 'all', prefix: 'AC' } as const;
        yield {
          form: 'tag',
          document: { by: 'self' },
          range: passage.range(start, start + 3),
          locator,
          work: passage.task,
        };
      }
      // Outside a task, "(AC 3)" on a line about another story is that story's.
      const isForeign = tag.includes(':')
        ? !passage.task && OTHER_DOCUMENT.test(passage.before(index))
        : /\bstory \d/i.test(passage.lineAround(index));
      const series = taggedSeries(passage, start, 'AC', 'AC ');
      const doubt = firstDoubt({
        example: !passage.task && passage.isExample(index),
        retired: !passage.task && isRetired(passage, index),
        'other-document': isForeign,
      });
      yield* tagged(passage, series, { by: 'self' }, doubt);
    }
  }
}

const REQUIREMENT_TAG = new RegExp(
  String.raw`(?<![A-Za-z-])(?:${REQUIREMENT_WORDS})(?: (?:covered|addressed|coverage))?\s{0,8}([:|]\s{0,200})?(?=\d|(?<=:\s{0,8})R\d)`,
  'gi',
);
const REQUIREMENT_COLUMN = new RegExp(`^(?:${REQUIREMENT_WORDS})(?: ?(?:ids?|#|covered))?$`, 'i');
/** "Requirements: 2 GB of memory" gives an amount. */
const AMOUNT = /^\d+ {1,4}(?!(?:and|or|to|through|all|criteri\w+|AC\d*)\b)[A-Za-z]/;
/** "Python requirement: 3.11+" and "Requirements: 1.5 GB" give a version or a size. */
const MEASURE = /^[\d.]+(?:\+(?! ?\d)| ?[KMGT]i?(?:B|Hz)\b| or (?:later|newer|higher|above))|^\d+\.0\b/;
/** "需求：12个" counts requirements, as does a row of figures: "| Requirements | 28 | 26 |". */
const COUNTED = /^\d+ ?[个個件条條项項개]/;
const PROPERTY = /^[#\s]*(Property \d+)(.*)/;

function requirementColumns({ source }: Reading): Map<unknown, number> {
  const columns = new Map<unknown, number>();
  for (const { children } of source.nodes('table')) {
    const column = children[0]?.children.findIndex((cell) => REQUIREMENT_COLUMN.test(plainText(cell).trim())) ?? -1;
    if (column >= 0) for (const row of children.slice(1)) columns.set(row, column);
  }
  return columns;
}

/** Kiro's `_Requirements: 1.2, 3.1_`, `**Validates: Requirements 3.1**`, table rows and columns, and free text. */
export function* requirementTags(reading: Reading): Generator<Citation> {
  const columns = requirementColumns(reading);
  let property: Work | undefined;
  for (const passage of reading.passages) {
    const { text, block } = passage;
    const [heading, label = '', title = ''] = PROPERTY.exec(text) ?? [];
    if (heading)
      property = {
        label,
        title: titleFrom(title),
        range: passage.range(0, heading.length),
        isTask: false,
        isTest: true,
      };
    else if (block.node.type === 'heading') property = undefined;

    const cell =
      block.node.type === 'tableRow' ? block.node.children[columns.get(block.node) ?? -1]?.children[0] : undefined;
    if (cell && /^\d+(?:\.\d|\s*(?:[,|]|$))/.test(plainText(cell))) {
      const series = taggedSeries(passage, passage.spanOf(cell).start, 'REQ', 'Requirement ');
      yield* tagged(passage, series, { by: 'feature' });
    }
    for (const { 0: tag, 1: colon, index } of passage.unclaimed(REQUIREMENT_TAG)) {
      const start = index + tag.length;
      const rest = text.slice(start, start + 24);
      const isAmount =
        MEASURE.test(rest) ||
        COUNTED.test(rest) ||
        (colon?.startsWith('|') && /^\d+ *\| *\d/.test(rest)) ||
        (AMOUNT.test(rest) && (colon !== undefined || !/^Requirement\b/.test(tag)));
      const series = taggedSeries(passage, start, 'REQ', 'Requirement ');
      for (const { locator } of series.entries) if (locator.prefix === 'R') locator.prefix = 'REQ';
      const doubt = firstDoubt({ example: passage.isExample(index), amount: isAmount });
      const citations = tagged(passage, series, { by: 'feature' }, doubt);
      const validates = /validates:?\s*$/i.test(passage.before(index));
      const work = validates ? (passage.task ? { ...passage.task, isTest: true } : property) : passage.task;
      yield* citations.map((citation) => ({ ...citation, work }));
    }
  }
}

const TEST_TAG = /\bTests?\s{0,4}:\s{0,8}(?=[A-Z])/g;

/** A plan's `Tests: T-PY-1.1, T-PY-1.2`. */
export function* testTags({ passages }: Reading): Generator<Citation> {
  for (const passage of passagesWith(TEST_TAG, passages)) {
    for (const { 0: tag, index } of passage.unclaimed(TEST_TAG)) {
      const title = titleFrom(passage.text.slice(0, Math.min(index, 300)));
      const range = passage.range(0, Math.min(passage.text.length, index + tag.length));
      const step = /^\d+(?=[.)] )/.exec(passage.source.lines[range.line - 1] ?? '')?.[0];
      const work = passage.task ?? { label: step ? `step ${step}` : '', title, range, isTask: true, isTest: false };
      const document: Reference = { by: 'alias', paths: ['test-spec.md'] };
      const doubt = firstDoubt({ example: passage.isExample(index), retired: isRetired(passage, index) });
      const citations = tagged(passage, taggedSeries(passage, index + tag.length, 'T', 'T-'), document, doubt);
      yield* citations.map((citation) => ({ ...citation, work }));
    }
  }
}
