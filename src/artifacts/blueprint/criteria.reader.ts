import type { List, Nodes, RootContent } from 'mdast';
import { remembered } from '../../core/collections.ts';
import type { Range } from '../../core/range.ts';
import { plainText, spanOf } from '../../parse/markdown.ts';
import type { Source } from '../../parse/source.ts';
import { defineReader } from '../define.ts';
import { CONTINUED, Numbering, type Repeat } from './numbering.ts';
import { bareTitle, blockText, sectionsOf } from './sections.ts';

const STEPS = ['Given', 'When', 'Then'];

interface Criterion {
  id: string;
  range: Range;
  missingSteps: string[];
}

interface Criteria {
  criteria: Criterion[];
  repeats: Repeat[];
}

/** `AC-1 — Title`, `AC1: Title`, `[ ] AC-2.1`, `AC 3a (draft)`. Not `AC-1 needs …`, `AC-1, AC-2` or `AC-1–AC-3`. */
const CRITERION_ID =
  /^(?:\[[ xX]\] )?AC[\p{Pd} ]?0*(\d+(?:\.\d+)*[a-z]?)(?=\.?$|\.? *[:：(\n]|\. | *\p{Pd}+ *(?!AC|\d)[^\p{Pd} ]| (?:Given|When)\b)/u;

interface Candidate {
  /** Where a criterion may be named. */
  label: Nodes;
  /** A summary table may list the criteria that headings then spell out, so only like competes with like. */
  form: string;
  text: string;
}

function candidatesIn(node: RootContent): Candidate[] {
  if (node.type === 'list') {
    return node.children.map((item) => ({ label: item.children[0] ?? item, form: 'item', text: blockText(item) }));
  }
  if (node.type === 'table') {
    const rowText = (cells: Nodes[]): string => cells.map(plainText).join('\n');
    return node.children.map((row) => ({ label: row, form: `row ${spanOf(node).start}`, text: rowText(row.children) }));
  }
  const form = node.type === 'heading' ? `heading ${node.depth}` : node.type;
  return [{ label: node, form, text: node.type === 'code' ? `\n${node.value}` : blockText(node) }];
}

function missingSteps(text: string): string[] {
  const words = new Set(text.toLowerCase().match(/\b(?:given|when|then)\b/g));
  return STEPS.filter((step) => !words.has(step.toLowerCase()));
}

function firstLine(source: Source, node: Nodes): Range {
  const { line, column } = source.rangeOf(node);
  return { ...source.lineRange(line), column };
}

function readLabelled(source: Source, nodes: readonly RootContent[], repeats: Repeat[]): Criterion[] {
  const found: { id: string; range: Range; text: string; form: string }[] = [];
  const numberings = new Map<string, Numbering>();
  let headingDepth = 0;
  for (const { label, form, text } of nodes.flatMap(candidatesIn)) {
    const number = CRITERION_ID.exec(text)?.[1];
    const latest = found.at(-1);
    if (number === undefined || CONTINUED.test(text.split('\n', 1)[0] ?? '')) {
      if (latest) latest.text += `\n${text}`;
      // Another group of criteria may count from 1 again, and notes on them define nothing.
      if (label.type === 'heading' && (headingDepth === 0 || label.depth <= headingDepth)) numberings.clear();
      continue;
    }
    headingDepth = label.type === 'heading' ? label.depth : 0;
    const criterion = { id: `AC-${number}`, range: firstLine(source, label), text, form };
    remembered(numberings, form, () => new Numbering()).add(criterion, repeats);
    found.push(criterion);
  }
  const spelledOut = new Set(found.filter(({ form }) => !form.startsWith('row')).map(({ id }) => id));
  return found
    .filter(({ id, form }) => !form.startsWith('row') || !spelledOut.has(id))
    .map(({ id, range, text }) => ({ id, range, missingSteps: missingSteps(text) }));
}

function readNumberedList(source: Source, list: List, repeats: Repeat[]): Criterion[] {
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

/** The content of each Acceptance Criteria section. A file may hold several stories, each with its own. */
export function criteriaSections(source: Source): RootContent[][] {
  let covered = 0;
  return sectionsOf(source).flatMap(({ heading, title, content }) => {
    if (spanOf(heading).start < covered || !/^acceptance (?:criteria|scenarios)\b|^acs$/.test(bareTitle(title)))
      return [];
    covered = spanOf(content.at(-1) ?? heading).end;
    return [content];
  });
}

function readCriteria(source: Source): Criteria | undefined {
  if (!/acceptance|\bAC/i.test(source.text)) return undefined;
  const repeats: Repeat[] = [];
  const sections = criteriaSections(source);
  if (sections.length === 0) {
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
