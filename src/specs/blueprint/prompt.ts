import type { Nodes, Paragraph } from 'mdast';
import type { Range } from '../../core/range.ts';
import { matchesOf } from '../../core/text.ts';
import { descendants, plainText, spanOf } from '../../parse/markdown.ts';
import { proseBlocks } from '../../parse/prose.ts';
import type { Source } from '../../parse/source.ts';
import { type Handoffs, readHandoffs } from './handoffs.ts';
import { bareTitle, blockText, folded, listItems, type Section, sectionsOf } from './sections.ts';

export const PROMPT_SECTIONS = ['Task', 'Inputs', 'Outputs', 'Rules'] as const;
export type PromptSection = (typeof PROMPT_SECTIONS)[number];

interface SpecReference {
  /** As written. */
  path: string;
  range: Range;
  /** The agent is to read it on every run, not only when in doubt. */
  always: boolean;
}

export interface Prompt {
  /** The first line of text. */
  opening: Range;
  /** The sentence "You are …", if the prompt opens with it. */
  roleLine?: string;
  /** The first of each, in the order of the text. */
  sections: { name: PromptSection; range: Range }[];
  nonBlankLines: number[];
  /** Undefined when the rules are not a list, and so cannot be counted. */
  rules?: { words: string; range: Range }[];
  inputs: string[];
  handoffs: Handoffs;
  specReferences: SpecReference[];
  /** "Read your full specification", with or without a path. */
  ordersToReadSpec: Range[];
}

/** `Inputs (read these files)`, `2. Your task`, `Critical rules`, `Inputs to read`. Not `Output format`. */
const SECTION_TITLE =
  /^(?:(?:your|the|key|core|critical|hard|required|expected) )?(?:(task|input|output|rule)s?$|(task|input|output|rule)s (?:to|you|for)\b)/;
/** Whole paths only: not the tail of `{FEAT_DIR}/plan.md` or of `story-*.md`. */
export const SPEC_PATH = /(?<![\w./{}$-]|[\w/]\*)[\w./-]{0,200}\bAGENT_[\w-]{1,100}\.md\b/g;
const INPUT_PATH = /(?<![\w./{}<>$-]|[\w/-]\*)[\w./-]{1,300}\.(?:md|mdc|txt)\b/gi;
const READ = /\b(?:read|load|open|review|study)\b/i;
const READ_FULL_SPEC =
  /\b(?:read|load|review|study) (?:your (?:(?:full|complete|entire|whole|agent) )+|the (?:(?:full|complete|entire|whole) )?agent )spec(?:ification)?\b/i;
const NOT_ALWAYS =
  /\b(?:if|when|unless|only|not|never|no need|don['’]t|optional(?:ly)?|as needed|on demand|in doubt|edge cases?|for (?:\w+ )?(?:detail|guidance|background|reference))/i;

export function promptSectionOf(title: string): PromptSection | undefined {
  const [, alone, qualified] = SECTION_TITLE.exec(bareTitle(title.split(/:| \p{Pd} /u, 1)[0] ?? '')) ?? [];
  const stem = alone ?? qualified;
  return stem ? PROMPT_SECTIONS.find((name) => name.toLowerCase().startsWith(stem)) : undefined;
}

export function isRoleLine(paragraph: Paragraph): boolean {
  return /^you(?:\s+are|['’]re)\s+\S/i.test(plainText(paragraph));
}

/** A title, frontmatter or a comment may come before the role line. */
export function openingParagraph(source: Source): Paragraph | undefined {
  const [first, second] = source.markdown().children.filter(({ type }) => type !== 'yaml' && type !== 'html');
  const opening = first?.type === 'heading' && !promptSectionOf(plainText(first)) ? second : first;
  return opening?.type === 'paragraph' ? opening : undefined;
}

function standardSections(source: Source): Map<PromptSection, Section> {
  const found = new Map<PromptSection, Section>();
  // The shallowest wins: "### Rules" under "## Outputs" is about the outputs.
  for (const section of sectionsOf(source).toSorted((a, b) => a.heading.depth - b.heading.depth)) {
    const name = promptSectionOf(section.title);
    if (name && !found.has(name)) found.set(name, section);
  }
  return found;
}

/** A condition may stand before an instruction or in its sentence, but not in the next one. */
function upToSentenceEnd(text: string, index: number): string {
  return text.slice(Math.max(0, index - 300), index) + text.slice(index, index + 300).split(/\.\s/, 1)[0];
}

function specMentions(
  source: Source,
  sections: ReadonlyMap<PromptSection, Section>,
): Pick<Prompt, 'specReferences' | 'ordersToReadSpec'> {
  const specReferences: SpecReference[] = [];
  const ordersToReadSpec: Range[] = [];
  const inputs = new Set<Nodes>(listItems(sections.get('Inputs')?.content ?? []).flatMap(descendants));
  const outputs = sections.get('Outputs')?.content ?? [];
  // What a prompt is to write need not exist yet. Its closing reference may stand in any last section.
  const written = new Set<Nodes>(outputs.flatMap(descendants));
  let isLeadConditional = false;
  for (const { node, text, start, headings } of proseBlocks(source)) {
    if (written.has(node) && !/\bsee\b/i.test(text)) continue;
    const isTopLevel = source.rangeOf(node).column === 1;
    const isGoverned = (isLeadConditional && !isTopLevel) || NOT_ALWAYS.test(headings.at(-1) ?? '');
    // "If you are stuck:" governs the list below it.
    if (isTopLevel) isLeadConditional = text.endsWith(':') && NOT_ALWAYS.test(text);
    const isUnconditional = (index: number): boolean => !isGoverned && !NOT_ALWAYS.test(upToSentenceEnd(text, index));
    const order = READ_FULL_SPEC.exec(text);
    if (order && isUnconditional(order.index)) {
      ordersToReadSpec.push(source.range(start + order.index, start + order.index + order[0].length));
    }
    if (!text.includes('AGENT_')) continue;
    const isRead = !order && (inputs.has(node) || READ.test(text));
    // Of a link that shows its own path, the target is what counts.
    const targets = text.replace(/\[[^[\]]*\](?=\()/g, (shown) => ' '.repeat(shown.length));
    for (const { 0: path, index } of matchesOf(SPEC_PATH, targets)) {
      const range = source.range(start + index, start + index + path.length);
      specReferences.push({ path, range, always: isRead && isUnconditional(index) });
    }
  }
  return { specReferences, ordersToReadSpec };
}

export function readPrompt(source: Source): Prompt {
  const nonBlankLines = source.lines.map((text, index) => (text.trim() ? index + 1 : 0)).filter(Boolean);
  const opening = openingParagraph(source);
  const sections = standardSections(source);
  const rules = listItems(sections.get('Rules')?.content ?? []).map((item) => ({
    words: folded(blockText(item)),
    range: source.rangeOf(item),
  }));
  const inputText = (sections.get('Inputs')?.content ?? [])
    .map(spanOf)
    .map(({ start, end }) => source.text.slice(start, end));
  return {
    opening: source.lineRange(opening ? source.rangeOf(opening).line : (nonBlankLines[0] ?? 1)),
    roleLine: opening && isRoleLine(opening) ? plainText(opening).split(/\.\s|\n/, 1)[0] : undefined,
    sections: [...sections]
      .map(([name, { heading }]) => ({ name, range: source.rangeOf(heading) }))
      .sort((a, b) => a.range.line - b.range.line),
    nonBlankLines,
    rules: rules.length > 0 || sections.get('Rules')?.content.length === 0 ? rules : undefined,
    inputs: [...new Set(inputText.join('\n').match(INPUT_PATH))],
    handoffs: readHandoffs(source, sections.get('Inputs'), sections.get('Outputs')),
    ...specMentions(source, sections),
  };
}
