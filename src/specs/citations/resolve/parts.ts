import type { Document } from '../../outline/document.ts';
import { plainNumber, readId } from '../../outline/ids.ts';
import type { Heading, Part } from '../../outline/outline.ts';
import { keywordsOf, squash, wordsOf } from '../../outline/words.ts';
import type { Citation, Locator, Numbered } from '../citation.ts';
import { noPart, type Resolution, resolved, unknown } from './resolution.ts';

/** "8.2", "A.1", "7 Performance" and the slug "83-indexing". */
const NUMBER_AND_TITLE = /^(?:section[ -])?((?:[A-Z]\.)?\d+(?:\.\d+)*)\.?(?:[ -]+(.*))?$/i;

function inexact(file: string, part?: Part): Resolution {
  return { status: 'resolved', target: { file, part }, inexact: 'locator' };
}

/** The heading that a name such as "83-indexing" gives the title of, under whatever number it has now. */
export function renumberedHeading(document: Document, name: string): Heading | undefined {
  const title = squash(NUMBER_AND_TITLE.exec(name)?.[2] ?? '');
  const [heading, rival] = title ? document.sectionsTitled(title) : [];
  return rival ? undefined : heading;
}

/** Captures the words of "**Gate order:** …", which serve as a heading but have no anchor. */
const LABEL = /^(?:[-*] |\d+\. )?\*\*([^*]{1,100})\*\*/;

const knownLabels = new WeakMap<Document, Set<string>>();

function hasLabel(document: Document, name: string): boolean {
  const labels =
    knownLabels.get(document) ?? new Set(document.lines.map((line) => squash(LABEL.exec(line)?.[1] ?? '')));
  knownLabels.set(document, labels);
  return squash(name) !== '' && labels.has(squash(name));
}

/** The row "ERR-1.4" for `#err-14-bad-input`. No row has an anchor, but a reader finds it by its id. */
function rowNamedBy({ items }: Document, anchor: string): Part | undefined {
  const id = squash(/^[a-z]+-\d+/i.exec(anchor)?.[0] ?? '');
  return items.find(({ isRow, label }) => isRow && squash(label) === id);
}

function resolveAnchor(document: Document, anchor: string): Resolution {
  const wanted = anchor.toLowerCase().replace(/^user-content-/, '');
  const heading = document.slugs.get(wanted);
  const isSet = wanted === 'top' || document.outline.anchors.some((each) => each.toLowerCase() === wanted);
  if (heading || isSet) return resolved(document.path, heading);
  if (/^(?::~:|[/!])/.test(anchor)) return unknown('page-script');
  const part = document.named(anchor) ?? rowNamedBy(document, anchor);
  return part || hasLabel(document, anchor) ? inexact(document.path, part) : noPart(document.path);
}

/** "Story 1.2", "story-12-login" and "Decision 4", in a document whose headings count such things. */
function resolveOrdinal(document: Document, written: string): Resolution | undefined {
  const name = written.replace(/^(\p{L}+)(?=\d)/u, '$1 ');
  const [word, number] = wordsOf(name);
  if (!word || !number || !/^\d+$/.test(number)) return undefined;
  const series = document.headings.filter(({ ordinal, text }) => ordinal && wordsOf(text)[0] === word);
  const opening = (text: string): string => `${wordsOf(text).join(' ')} `;
  const heading = series.findLast(({ ordinal = '' }) =>
    [ordinal, squash(ordinal)].some((each) => opening(name).startsWith(opening(`${word} ${each}`))),
  );
  if (heading) return resolved(document.path, heading);
  const label = /^\D+\d+(?:\.\d+)*/.exec(name)?.[0] ?? name;
  return series.length > 0 && !document.mentions(label) ? noPart(document.path) : undefined;
}

/** "Epic3-" in "Epic3-Story3.2": the story's number says it all. */
const EPIC_BEFORE_STORY = /^epic[ -]?\d+[ >/:-]{1,3}(?=story)/i;
/** Further past the last section than a slip in its number would lead. */
const FAR_PAST = 10;

/** Some write `api.md#68-86` and `api.md#206` for lines. */
function countsLines({ sections, lines }: Document, name: string): boolean {
  const [, first, last] = /^(\d+)(?:-(\d+))?$/.exec(name) ?? [];
  if (first === undefined || Number(last ?? first) > lines.length || Number(last ?? first) < Number(first))
    return false;
  const highest = sections.reduce((max, { label }) => Math.max(max, Number.parseInt(label, 10) || 0), 0);
  return Number(first) >= highest + FAR_PAST;
}

/** People cite a place by its slug, its title, a part of either, its number, or words that are in no heading at all. */
function resolveName(document: Document, name: string, isLoose: boolean): Resolution {
  const { path } = document;
  const exact = document.named(name);
  if (exact) return resolved(path, exact);
  const [, number, title] = NUMBER_AND_TITLE.exec(name) ?? [];
  const titled = renumberedHeading(document, name);
  if (titled && titled === document.section(plainNumber(number ?? ''))) return resolved(path, titled);
  if (titled && !isLoose) return noPart(path);
  if (countsLines(document, name)) return unknown('line-number');
  const id = readId(name, 0);
  const counted = number || id ? undefined : resolveOrdinal(document, name.replace(EPIC_BEFORE_STORY, ''));
  if (counted && (counted.status === 'resolved' || !isLoose)) return counted;
  const part =
    (number &&
      (document.section(plainNumber(number)) ?? document.sections.find(({ label }) => squash(label) === number))) ||
    (id && document.item(id)) ||
    document.resembling(name) ||
    document.headings.find(({ text }) => squash(text).startsWith(squash(name)));
  if (part) return resolved(path, part);
  if (number && !title && document.sections.length > 0) return noPart(path);
  if (isLoose || document.mentions(name) || resolveAnchor(document, name).status === 'resolved') return resolved(path);
  const words = keywordsOf(name.replace(/(?<=[a-z])(?=[A-Z])/g, ' '));
  const present = words.filter((word) => document.keywords().has(word) || document.spells(word));
  return present.length * 2 >= words.length ? inexact(path) : noPart(path);
}

/** A fence nested in one of the same length turns the rest inside out. An agent reads the heading all the same. */
function isHeadingInFence(document: Document, { type, prefix, number }: Numbered): boolean {
  return [...document.text().matchAll(/^#{2,6} +(.{1,60})/gm)].some(([, text = '']) => {
    if (type === 'section') return text.startsWith(`${number}. `) || text.startsWith(`${number} `);
    const id = readId(text, 0);
    return id?.prefix === prefix && id.number === number;
  });
}

/** More sections than a document that once had numbers is likely to have had. */
const MANY_SECTIONS = 20;

/** Some write "structure.md §98" for line 98. */
function isLineNumber({ sections, lines }: Document, { number }: Numbered): boolean {
  return (
    sections.length === 0 &&
    Number.isInteger(Number(number)) &&
    Number(number) > MANY_SECTIONS &&
    Number(number) <= lines.length
  );
}

function resolveId(document: Document, locator: Numbered, citation: Citation): Resolution {
  const part = document.item(locator);
  if (part) return resolved(document.path, part);
  if (isHeadingInFence(document, locator)) return unknown('in-fence');
  const defined = document.withPrefix(locator.prefix);
  // Criteria without numbers can be counted in more ways than one, but there are no more of them than lines.
  if (defined.some(({ form }) => form !== 'implied' && form !== 'mention')) return noPart(document.path);
  if (defined.length > 0 && defined.every(({ form }) => form === 'implied')) {
    const lastLine = Math.max(defined.at(-1)?.lastLine ?? 0, citation.document.by === 'self' ? citation.range.line : 0);
    const lines = lastLine - (defined[0]?.range.line ?? 0) + 1;
    return Number.parseInt(locator.number, 10) > lines ? noPart(document.path) : unknown('unnumbered');
  }
  if (document.mentions(locator.written)) return resolved(document.path);
  // "Spec §EC-1" makes up a label for the first edge case.
  const isKnownSort = citation.locatorDoubt ? /^(?:RULE|QUESTION)$/ : /^(?:RULE|QUESTION|AC|REQ|US|N?FR|SC)$/;
  const isNamed = citation.form === 'prose' && isKnownSort.test(locator.prefix);
  return isNamed || defined.length > 1 ? noPart(document.path) : unknown(citation.locatorDoubt ?? 'unnumbered');
}

export function resolveIn(document: Document, locator: Locator, citation: Citation): Resolution {
  const { path } = document;
  switch (locator.type) {
    case 'section': {
      const part = document.section(locator.number);
      if (part) return resolved(path, part);
      if (citation.document.by === 'self' && document.sections.length === 0) return unknown('unnumbered');
      if (isLineNumber(document, locator)) return unknown('line-number');
      return isHeadingInFence(document, locator) ? unknown('in-fence') : noPart(path);
    }
    case 'id':
      return resolveId(document, locator, citation);
    case 'anchor':
      return resolveAnchor(document, locator.written);
    case 'lines':
      return locator.line <= document.lines.length ? resolved(path, document.headingOver(locator.line)) : noPart(path);
    case 'all':
      return resolved(path);
    default:
      return resolveName(document, locator.written, citation.locatorDoubt !== undefined);
  }
}
