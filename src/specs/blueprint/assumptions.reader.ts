import type { Nodes, RootContent } from 'mdast';
import type { Range } from '../../core/range.ts';
import { nearest } from '../../core/suggest.ts';
import { matchesOf } from '../../core/text.ts';
import { descendants, plainText } from '../../parse/markdown.ts';
import { type ProseBlock, proseBlocks } from '../../parse/prose.ts';
import type { Source } from '../../parse/source.ts';
import { defineReader } from '../../project/define.ts';
import { BLUEPRINT_DOCUMENTS, OTHER_DOCUMENTS } from './families.ts';
import { ownWords } from './own-words.ts';

interface Assumptions {
  unlabelled: Range[];
  empty: Range[];
  misspelt: { range: Range; written: string; meant: string }[];
  withoutReason: Range[];
}

/** `ASSUMPTION:`, `**Assumption A3**:`, `NOTE: Assuming`. */
const LABEL =
  /\bASSUMPTION[*_]*[:：]|^[*_]*Assumption(?: ?[A-Z]?-?\d+)?[*_]*[:：]|\b(?:NOTE|Note)[*_]*[:：][*_ ]*[Aa]ssuming\b/g;
/** Other ways of saying it outright: `**Schema assumption**:`, `(INFERRED: …)`, `Assume: yes`, `[assumption]`. */
const MARKED = /\bassumptions?\b|\b(?:inferred|assume[sd]?)[*_]*[:：]/i;
/** A label's place with a word that starts like one: `ASUMPTION:`, `NOTE: Asuming`. */
const LABEL_LIKE = /\b(A[A-Za-z]{7,11})(?=[*_]*[:：])|(?<=\b(?:NOTE|Note)[*_]{0,2}[:：][*_ ]{0,3})([Aa][a-z]{5,8})\b/g;

const SUBJECT = String.raw`(?:(?:user|test|feature|system|current|initial|implementation)\s+)?(?:story|plan|tests?|suite|spec|specification|implementation|design|feature)`;
const SENTENCE_START = String.raw`(?<=^|[.!?]\s{1,9}|\| )`;
/** The forms that are assumptions wherever they stand. The bare verb is mostly something else: "rather than assuming". */
const ASSUMING = new RegExp(
  [
    // (assumes one model)
    String.raw`(?<=\()assumes\b`,
    // Assume UTC.
    String.raw`${SENTENCE_START}[*_]{0,2}assumes?\b`,
    // Tests assume a clean database.
    String.raw`(?:${SENTENCE_START}|(?<=[:;][*_]{0,2}\s{1,9}|\bfor now,? ))(?:the\s+|our\s+)?${SUBJECT}\s+(?:also\s+)?assumes?\b`,
    // For now, this story assumes one harbour.
    String.raw`\b(?:(?:this|these)\s+${SUBJECT}\s+(?:also\s+)?assumes?|(?:we|I)\s+(?:also\s+)?assume|we(?:\s+are|['’]re)\s+assuming)\b`,
  ].join('|'),
  'gi',
);
/** `assume nothing`, `assumes the admin role`, `assume responsibility`: other senses of the verb. */
const OTHER_SENSE =
  /^[*_]*(?:-|\s+(?:nothing|good (?:faith|intent)|breach|(?!that\b)(?:[\w~-]+\s+){0,3}(?:roles?|identity|responsibility|ownership|liability|control)(?=\s*$|[.,;)]|\s+(?:for|of|in|with|via|to|before|when|and|using)\b)))/i;
/** A step sets up a situation; it does not claim that it holds, unless it speaks of "this story". */
const STEP = /^[*_]*(?:Given|When|Then|And|If)\b/i;
const REASON =
  /\b(?:because|since|as|so|given|per|due to|based on|until|pending|unless|absence|absent|silent|reason|rationale|unspecified|not (?:\w+ )?(?:specified|stated|given|defined|available|provided|confirmed))\b|\s\p{Pd}+\s|[—;(]|\.\s+\S/iu;

/** What opens a line or an item of its own, and so completes no label above it: a criterion, a step, a task, another label. */
const OTHER_ENTRY =
  /^[\s>*_+-]*(?:\[[ xX]\]|(?:[A-Z]{1,6}-){0,2}(?:AC|N?FR|SC|US|T)[\p{Pd} ]?\d|Rule \d|Scenario\b|Given\b)|^[\s>]*\*\*[^*\n]{1,80}(?::\*\*|\*\*:)/u;
const STAND_IN = /^\W*(?:TBD|TBC|TODO)\W*$/;

/** Whatever the patterns above find, this finds sooner. */
const MAY_ASSUME = /assum|\ba[a-z]{7,11}[*_]*[:：]|\bnote[*_]*[:：][*_ \u00a0]*a/i;
const SAYS_ASSUMPTION = /assum/i;
const INTRODUCES_ASSUMPTIONS = /^[^.\n]{0,60}\bassumptions?\b[^.\n]{0,40}$|\bassumptions?\b[^.]{0,80}:$/i;

/** The list or table under a lead-in such as `**Assumptions:**`, and a table with such a column. */
function labelledByLeadIn(source: Source): Set<Nodes> {
  const labelled = new Set<Nodes>();
  for (const { children } of source.nodes('root', 'listItem', 'blockquote')) {
    let isLed = false;
    for (const node of children as RootContent[]) {
      const hasColumn =
        node.type === 'table' && node.children.slice(0, 1).some((row) => SAYS_ASSUMPTION.test(plainText(row)));
      if (isLed || hasColumn) for (const inner of descendants(node)) labelled.add(inner);
      isLed = node.type === 'paragraph' && INTRODUCES_ASSUMPTIONS.test(plainText(node).trim().slice(-200));
    }
  }
  return labelled;
}

/** One label stands for one statement: a list of several that a blank line sets apart is not its own. */
function completes(label: Nodes, next: Nodes | undefined, container: Nodes): boolean {
  if (next?.type !== 'list') return ['blockquote', 'code', 'table'].includes(next?.type ?? '');
  if (OTHER_ENTRY.test(plainText(next).slice(0, 200)) || typeof next.children[0]?.checked === 'boolean') return false;
  const isAttached = next.position?.start.line === (label.position?.end.line ?? 0) + 1;
  return isAttached || container.type === 'listItem' || next.children.length === 1;
}

/** Paragraphs whose statement follows as a list, a quotation, a table or a fence. */
function leadIns(source: Source): Set<Nodes> {
  const containers = source.nodes('root', 'listItem', 'blockquote');
  return new Set(
    containers.flatMap((parent) =>
      parent.children.filter((node, index) => completes(node, parent.children[index + 1], parent)),
    ),
  );
}

function misspellings(source: Source, block: ProseBlock, words: string): Assumptions['misspelt'] {
  return matchesOf(LABEL_LIKE, words).flatMap(({ 0: written, 1: beforeColon, index }) => {
    const right = beforeColon ? nearest(written, ['assumption', 'assumptions'], 2) : nearest(written, ['assuming'], 1);
    if (!right || /^ass(?:umptions?|uming|uring|umptive)$/i.test(written)) return [];
    const meant = written === written.toUpperCase() ? right.toUpperCase() : written.charAt(0) + right.slice(1);
    return [{ range: source.range(block.start + index, block.start + index + written.length), written, meant }];
  });
}

function readAssumptions(source: Source): Assumptions | undefined {
  if (!MAY_ASSUME.test(source.text)) return undefined;
  const facts: Assumptions = { unlabelled: [], empty: [], misspelt: [], withoutReason: [] };
  for (const block of proseBlocks(source)) {
    if (block.node.type === 'heading' || !MAY_ASSUME.test(block.text)) continue;
    const words = ownWords(block);
    const rangeOf = ({ index, 0: text }: RegExpExecArray): Range =>
      source.range(block.start + index, block.start + index + text.length);
    const misspelt = misspellings(source, block, words);
    facts.misspelt.push(...misspelt);
    const labels = matchesOf(LABEL, words);
    for (const [position, label] of labels.entries()) {
      if (source.derive(leadIns).has(block.node)) continue;
      const rest = words.slice(label.index + label[0].length, labels[position + 1]?.index);
      const nextLine = /^[*_ \t]*\n(.*)/.exec(rest)?.[1];
      const statement = nextLine !== undefined && OTHER_ENTRY.test(nextLine) ? '' : rest;
      const opensSentence = /(?:^|\n|[.!?] )[*_> \t]*$/.test(words.slice(Math.max(0, label.index - 20), label.index));
      if (/[\p{L}\p{N}~]/u.test(statement) && !STAND_IN.test(statement)) {
        if (!REASON.test(statement)) facts.withoutReason.push(rangeOf(label));
      } else if (opensSentence) facts.empty.push(rangeOf(label));
    }
    const isLabelled =
      labels.length + misspelt.length > 0 ||
      MARKED.test(words) ||
      block.headings.some((title) => SAYS_ASSUMPTION.test(title));
    const matches = isLabelled || !SAYS_ASSUMPTION.test(words) ? [] : matchesOf(ASSUMING, words);
    if (matches.length === 0 || source.derive(labelledByLeadIn).has(block.node)) continue;
    const isStep = STEP.test(words);
    for (const match of matches) {
      const rest = words.slice(match.index + match[0].length, match.index + 300);
      const isQuestion = /^[^.!)]*\?/.test(rest);
      if (isStep && !/^this\s/i.test(match[0])) continue;
      if (!isQuestion && !OTHER_SENSE.test(rest)) facts.unlabelled.push(rangeOf(match));
    }
  }
  return facts;
}

export default defineReader({
  id: 'assumptions',
  kinds: [...BLUEPRINT_DOCUMENTS, ...OTHER_DOCUMENTS],
  extract: readAssumptions,
});
