import { remembered } from '../../core/collections.ts';
import { spanOf } from '../../parse/markdown.ts';
import { proseBlocks } from '../../parse/prose.ts';
import type { Source } from '../../parse/source.ts';
import { type Id, keyOf, NUMBER, plainNumber, readId, templateRegExp } from './ids.ts';
import { type Heading, type Item, isDeclared, titleFrom } from './outline.ts';
import { matchAt, narrow } from './words.ts';

/** What may stand before an id that opens a line: marks, an emoji, a checkbox, an anchor. */
const OPENING = /(?:<a [^<>]{0,100}>|<\/a>|\[[ xX~-]\]|[^\p{L}\p{N}("“']){0,40}/uy;
/** The 4.1 in "### 4.1 Rule 3: Limits". */
const SECTION_NUMBER = /\d[\d.]{0,12} /y;
/** A number that heads a line with no heading or list around it: "**4. Scope**", "1.2 WHEN a user…". */
const LINE_NUMBER = new RegExp(String.raw`(?=\d+\.\d|(?<=\*\*)\d+\. )${NUMBER}`, 'y');
/** After the id of a declaration. "FR-001: …" is one, and "FR-001 and FR-002 overlap" is not. */
const DECLARES = /[*_`\]]{0,3}(?: ?\([^()\n]{0,60}\))?[*_]{0,2} ?(?::|[—–-] )/y;
/** "**FR-001 to FR-004**" heads a group and declares nothing. */
const GROUP = /[*`]{0,2} ?(?:([–-])|[,/&~]|to|through|and) ?[*`]{0,2}([A-Z][A-Z-]{0,12})\d|[~–-]\d/y;

/** Under such a heading, an id that opens a line is one that has been set aside, and is still known. */
const SET_ASIDE = /out of scope|deferred|future|removed|retired/i;
/** With the id that may follow a label: "**Retry** (FR-010):". */
const BOLD = /\*\*[^*]{1,120}\*\*(?: \([A-Z]{2,8}-\d{1,4}\)(?=:))?/g;
/** `FR-010`, but not as the end of a range. */
const SINGLE_ID = /(?<![\w~–-])[A-Z]{2,8}-(?:0\d{1,3}[a-z]?|(?<=FR-)\d{3})(?![\w~–-]|\.\d)/g;

export const SECTION_PREFIX = '§';

/** "Story 2", or a number and the priority that Spec Kit's template gives each story, in any language. */
const STORY_HEADING =
  /^[^\p{L}\d]{0,12}(?:Story ?(\d{1,3})|\p{L}[^\d(:]{0,40}?(\d{1,3})(?=.{0,200}[(:] ?P\d\b))(?![\d.]\d)/u;
/** "Krav B01" is the first of series B, not requirement 1. */
const LETTERED_SERIES = /^\D*[^\dA-Za-z][A-Z]{1,3}-?\d/;
/** The capital that starts criterion "1.2 WHEN…", unlike what follows a number that a sentence was wrapped at. */
const OPENS_SENTENCE = /\.? {1,4}[\p{Lu}\p{Lo}*]/uy;
/** Under such a heading, rows refer to ids. */
export const CROSS_REFERENCE = /traceab|coverage|mapping|matrix|clarif/i;

/** In "User Story 4 - F1 scores" the dash opens a title: a range ends in an id of its own sort. */
function headsGroup(line: string, { prefix, end }: Id & { end: number }): boolean {
  const [group, dash, letters = ''] = matchAt(GROUP, line, end) ?? [];
  return group !== undefined && (!dash || letters.startsWith(prefix));
}

/** "### 4. Width" directly after Requirement 3. */
function continuesRequirements({ number, range }: Heading, previous: Item | undefined): boolean {
  return previous?.lastLine === range.line - 1 && Number(number) === Number(previous.number) + 1;
}

/** A story or requirement whose heading has no word that we know: "### Krav 3: Höjd". */
function idFromHeadingNumber(
  path: string,
  heading: Heading | undefined,
  line: string,
  lastRequirement?: Item,
): (Id & { end: number }) | undefined {
  if (heading?.depth !== 3) return undefined;
  const isRequirement = /\.kiro\/.*\/requirements\.md$/.test(path);
  const story = path.endsWith('/spec.md') ? STORY_HEADING.exec(line) : undefined;
  const ordinal = continuesRequirements(heading, lastRequirement) ? heading.number : heading.ordinal;
  const number = isRequirement ? ordinal : (story?.[1] ?? story?.[2]);
  if (!number || number.includes('.') || LETTERED_SERIES.test(line)) return undefined;
  const end = /^\D*\d+/.exec(line)?.[0].length ?? 0;
  return { prefix: isRequirement ? 'REQ' : 'US', number: plainNumber(number), end };
}

/** A heading such as "Requirement 3" has no title, so the line below it says what it is about. */
function firstWords(source: Source, { range, lastLine }: Heading): string {
  return (
    source.lines.slice(range.line, Math.min(lastLine, range.line + 4)).find((line) => /^[^#]*\p{L}/u.test(line)) ?? ''
  );
}

function openingId(line: string, offset: number, templates: Map<string, RegExp>): (Id & { end: number }) | undefined {
  for (const [prefix, pattern] of templates) {
    const number = matchAt(pattern, line, offset)?.[0];
    if (number) return { prefix, number, end: offset + number.length };
  }
  const number = matchAt(LINE_NUMBER, line, offset)?.[0];
  if (number) return { prefix: SECTION_PREFIX, number: plainNumber(number), end: offset + number.length };
  return readId(line, offset);
}

/** The ids in bold that name a line without opening it: "**Retry (FR-010)**: …", "… (**FR-011**)", "**FR-014**, **FR-015**: …". */
function* stressedIds(source: Source, line: string, lineStart: number, from: number): Generator<Item> {
  const label = from > 0 ? line.slice(0, Math.max(0, line.indexOf(':'))) : line;
  for (const { 0: bold, index: boldStart } of label.matchAll(BOLD)) {
    const isLabel = from > 0 || boldStart === 0 || /^\)\.?$/.test(line.slice(boldStart + bold.length));
    for (const { index } of isLabel ? bold.matchAll(SINGLE_ID) : []) {
      const start = boldStart + index;
      const id = start >= from ? readId(line, start) : undefined;
      if (!id) continue;
      const range = source.range(lineStart + start, lineStart + id.end);
      const name = { prefix: id.prefix, number: id.number, label: line.slice(start, id.end) };
      const title = titleFrom(line.slice(0, start) + line.slice(id.end, id.end + 300));
      yield { ...name, title, range, lastLine: range.line, form: 'mention' };
    }
  }
}

/**
 * Where a document declares its ids, a row or sentence that merely opens with one cites it, and must not keep a deleted
 * id alive. It still defines the id among other definitions, since not every one is written with the same care.
 */
function withoutReferences(items: readonly Item[], sectionOf: ReadonlyMap<Item, Heading | undefined>): Item[] {
  const declared = items.filter(isDeclared);
  const prefixes = new Set(declared.map(({ prefix }) => prefix));
  const keys = new Set(declared.map(keyOf));
  const seriesOf = (item: Item): string => `${item.prefix} ${sectionOf.get(item)?.range.line}`;
  const numbers = new Map<string, Set<string>>();
  for (const item of items) {
    const mayDefine = item.form === 'lead' || (item.form === 'mention' && !keys.has(keyOf(item)));
    if (mayDefine) remembered(numbers, seriesOf(item), () => new Set<string>()).add(item.number);
  }
  return items.filter((item) => {
    if (item.form !== 'mention' || item.prefix === SECTION_PREFIX || !prefixes.has(item.prefix)) return true;
    const hasCompany = (numbers.get(seriesOf(item))?.size ?? 0) > 1;
    const section = sectionOf.get(item)?.text ?? '';
    return SET_ASIDE.test(section) || (hasCompany && !CROSS_REFERENCE.test(section));
  });
}

/** The ids that open a heading, a line or a table row. */
export function readDeclarations(source: Source, headings: readonly Heading[], idTemplates: readonly string[]): Item[] {
  const templates = new Map(idTemplates.map((template) => [template, templateRegExp(template, 'y')]));
  const headingAt = new Map(headings.map((heading) => [heading.range.line, heading]));
  const sectionOf = new Map<Item, Heading | undefined>();
  let section: Heading | undefined;
  let lastRequirement: Item | undefined;
  for (const { node, text, start } of proseBlocks(source)) {
    // Every id has a digit, except those of a team's own template.
    if (templates.size === 0 && node.type !== 'heading' && !/[\d０-９]/.test(text)) continue;
    let lineStart = start;
    for (const written of text.includes('\n') ? text.split('\n') : [text]) {
      const line = narrow(written);
      let offset = matchAt(OPENING, line, 0)?.[0].length ?? 0;
      if (node.type === 'heading') offset += matchAt(SECTION_NUMBER, line, offset)?.[0].length ?? 0;
      const heading = node.type === 'heading' ? headingAt.get(source.index.lineAt(lineStart)) : undefined;
      section = heading ?? section;
      const id = openingId(line, offset, templates) ?? idFromHeadingNumber(source.path, heading, line, lastRequirement);
      const opening = line.slice(0, offset);
      const isStressed = id !== undefined && /\*\*|__/.test(opening);
      // A hard-wrapped sentence can put any id at the start of a line.
      const marksOpening = id?.prefix === SECTION_PREFIX ? [DECLARES, OPENS_SENTENCE] : [DECLARES];
      if (id && (lineStart === start || isStressed || marksOpening.some((mark) => matchAt(mark, line, id.end)))) {
        const range = source.range(lineStart + offset, lineStart + id.end);
        const title = titleFrom(written.slice(id.end).replace(/^[^|]{0,4}\|([^|]*).*/, '$1'));
        const declares = node.type === 'paragraph' && (isStressed || matchAt(DECLARES, line, id.end));
        const form = heading ? 'heading' : /^\[.\]/.test(opening) ? 'task' : declares ? 'lead' : 'mention';
        const item: Item = {
          prefix: id.prefix,
          number: id.number,
          label: line.slice(offset, id.end),
          title: title || (heading ? titleFrom(firstWords(source, heading)) : ''),
          range,
          lastLine: heading?.lastLine ?? source.index.lineAt(spanOf(node).end),
          form: headsGroup(line, id) ? 'mention' : form,
          isRow: node.type === 'tableRow' || undefined,
        };
        sectionOf.set(item, section);
        if (heading && item.prefix === 'REQ') lastRequirement = item;
      }
      if (node.type === 'paragraph' && lineStart === start && /-0|FR-\d/.test(line)) {
        for (const item of stressedIds(source, line, lineStart, id?.end ?? 0)) sectionOf.set(item, section);
      }
      lineStart += written.length + 1;
    }
  }
  return withoutReferences([...sectionOf.keys()], sectionOf);
}
