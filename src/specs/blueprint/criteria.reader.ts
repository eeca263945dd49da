import type { List, Nodes, RootContent } from 'mdast';
import { remembered } from '../../core/collections.ts';
import type { Range } from '../../core/range.ts';
import { plainText, spanOf } from '../../parse/markdown.ts';
import type { Source } from '../../parse/source.ts';
import { defineReader } from '../../project/define.ts';
import { CONTINUED, Numbering, type RepeatedNumber } from './numbering.ts';
import { bareTitle, blockText, sectionsOf, withPlainSpaces } from './sections.ts';

const STEPS = ['Given', 'When', 'Then'];

interface Criterion {
  id: string;
  range: Range;
  missingSteps: string[];
}

interface Criteria {
  criteria: Criterion[];
  repeats: RepeatedNumber[];
}

/** `AC-1 — Title`, `AC1: Title`, `[ ] AC-2.1`, `AC 3a Title`. Not `AC-1 needs …`, `AC-1, AC-2` or `AC-1–AC-3`. */
const CRITERION_ID =
  /^(?:\[[ xX]\] )?AC[\p{Pd} ]?0*(\d+(?:\.\d+)*[a-z]?)(?=\.?$|\.? *[:：(\n]|\. | \p{Pd}+ (?!AC)|[ \p{Pd}](?!AC)\p{Lu})/u;
/** Without a blank line between them, Markdown makes one paragraph of several criteria. */
const ID_ON_NEW_LINE = /\n(?=\*\*AC|AC-?\d+:)/;
/** In `**AC-1** the gauge is read`, the end of the emphasis does the work of a colon. */
const BOLD_ID_ALONE = /^\*\*(AC-?[\d.]+)\*\*(?= (?:given|when|the|an?)\b)/;

interface Candidate {
  range: Range;
  /** A summary table may list the criteria that headings then spell out, so only like competes with like. */
  form: string;
  text: string;
  depth?: number;
}

function firstLine(source: Source, node: Nodes): Range {
  const { line, column } = source.rangeOf(node);
  return { line, column, endLine: line, endColumn: source.lineRange(line).endColumn };
}

function candidatesIn(source: Source, node: RootContent): Candidate[] {
  const range = firstLine(source, node);
  const { start, end } = spanOf(node);
  switch (node.type) {
    case 'heading':
      return [{ range, form: `heading ${node.depth}`, text: plainText(node), depth: node.depth }];
    case 'list':
      return node.children.map((item) => ({ range: firstLine(source, item), form: 'item', text: blockText(item) }));
    case 'table':
      return node.children.map((row) => ({
        range: firstLine(source, row),
        form: `row of table ${start}`,
        text: row.children.map(plainText).join('\n'),
      }));
    case 'paragraph': {
      let offset = start;
      const whole = source.text.slice(start, end);
      return (ID_ON_NEW_LINE.test(whole) ? whole.split(ID_ON_NEW_LINE) : [whole]).map((written) => {
        const line = source.index.lineAt(offset);
        offset += written.length + 1;
        return {
          range: source.lineRange(line),
          form: 'paragraph',
          text: written.replace(BOLD_ID_ALONE, '$1:').replace(/[*_]/g, ''),
        };
      });
    }
    default:
      return [{ range, form: node.type, text: node.type === 'code' ? `\n${node.value}` : blockText(node) }];
  }
}

function missingSteps(text: string): string[] {
  const words: string[] = text.toLowerCase().match(/\b(?:given|when|then)\b/g) ?? [];
  return STEPS.filter((step) => !words.includes(step.toLowerCase()));
}

/** Groups that carry on the count share one run of numbers. Notes on a criterion have no steps, and are no repeat. */
function repeatsAcrossGroups(
  found: readonly (Candidate & { id: string })[],
  starts: ReadonlySet<Candidate>,
): RepeatedNumber[] {
  const repeats: RepeatedNumber[] = [];
  const numberings = new Map<string, Numbering>();
  for (const criterion of found) {
    if (starts.has(criterion) && criterion.id === 'AC-1') numberings.clear();
    if (missingSteps(criterion.text).length > 0) continue;
    remembered(numberings, criterion.form, () => new Numbering()).add(criterion, repeats);
  }
  return repeats;
}

function readLabelled(source: Source, nodes: readonly RootContent[], repeats: RepeatedNumber[]): Criterion[] {
  const found: (Candidate & { id: string })[] = [];
  const numberings = new Map<string, Numbering>();
  const groupStarts = new Set<Candidate>();
  let current: Candidate | undefined;
  for (const candidate of nodes.flatMap((node) => candidatesIn(source, node))) {
    const { form, text, depth } = candidate;
    const number = CRITERION_ID.exec(withPlainSpaces(text))?.[1];
    if (number !== undefined && !CONTINUED.test(text.split('\n', 1)[0] ?? '')) {
      const criterion = { ...candidate, id: `AC-${number}` };
      remembered(numberings, form, () => new Numbering()).add(criterion, repeats);
      if (!current) groupStarts.add(criterion);
      found.push(criterion);
      current = criterion;
    } else if (depth !== undefined && number === undefined && depth <= (current?.depth ?? depth)) {
      // What follows is another group, which may count from 1 again, or notes on the criteria above.
      numberings.clear();
      current = undefined;
    } else if (current) current.text += `\n${text}`;
  }
  repeats.push(
    ...repeatsAcrossGroups(found, groupStarts).filter(({ range }) => !repeats.some((each) => each.range === range)),
  );
  const spelledOut = new Set(found.filter(({ form }) => !form.startsWith('row')).map(({ id }) => id));
  return found
    .filter(({ id, form }) => !form.startsWith('row') || !spelledOut.has(id))
    .map(({ id, range, text }) => ({ id, range, missingSteps: missingSteps(text) }));
}

function readNumberedList(source: Source, list: List, repeats: RepeatedNumber[]): Criterion[] {
  const items = list.children.map((item) => {
    const { start } = spanOf(item);
    const id = `Criterion ${Number.parseInt(source.text.slice(start, start + 10), 10)}`;
    return { id, range: firstLine(source, item), missingSteps: missingSteps(blockText(item)) };
  });
  // Writing every item as "1." is a way of leaving the count to Markdown.
  if (new Set(items.map(({ id }) => id)).size > 1) {
    const numbering = new Numbering();
    for (const item of items) numbering.add(item, repeats);
  }
  return items;
}

function isCriteriaTitle(title: string): boolean {
  return /ac|[^ -~]/i.test(title) && /^acceptance (?:criteria|scenarios)\b|^acs$/.test(bareTitle(title));
}

/** The content of each Acceptance Criteria section. A file may hold several stories, each with its own. */
export function criteriaSections(source: Source): RootContent[][] {
  return source.derive(findCriteriaSections);
}

function findCriteriaSections(source: Source): RootContent[][] {
  let covered = 0;
  return sectionsOf(source).flatMap(({ heading, title, content }) => {
    if (spanOf(heading).start < covered || !isCriteriaTitle(title)) return [];
    covered = spanOf(content.at(-1) ?? heading).end;
    return [content];
  });
}

function readCriteria(source: Source): Criteria | undefined {
  if (!/acceptance|\bAC/i.test(source.text)) return undefined;
  const repeats: RepeatedNumber[] = [];
  const sections = criteriaSections(source);
  if (sections.length === 0) {
    if (!source.text.includes('AC')) return { criteria: [], repeats };
    // Outside such a section, a table or a list that starts with ids is as likely to map tests to them.
    const prose = source.markdown().children.filter(({ type }) => type !== 'table');
    const criteria = readLabelled(source, prose, repeats);
    const defined = new Set(criteria.filter(({ missingSteps }) => missingSteps.length < 2).map(({ range }) => range));
    return { criteria, repeats: repeats.filter(({ range }) => defined.has(range)) };
  }
  const criteria = sections.flatMap((nodes) => {
    const labelled = readLabelled(source, nodes, repeats);
    if (labelled.length > 0) return labelled;
    return nodes.flatMap((node) =>
      node.type === 'list' && node.ordered ? readNumberedList(source, node, repeats) : [],
    );
  });
  return { criteria, repeats };
}

export default defineReader({ id: 'acceptance-criteria', kinds: ['story', 'feature-spec'], extract: readCriteria });
