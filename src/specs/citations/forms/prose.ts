import { matchAt } from '../../outline/words.ts';
import type { Citation, Reading } from '../citation.ts';
import { type Doubt, firstDoubt } from '../doubts.ts';
import { aliasFinder, type Mention, pathMentions, withLinks } from '../mentions.ts';
import { type Passage, passagesWith } from '../passage.ts';
import { located, readSeries, SECTION_START, SECTION_WORD, type Series } from '../series.ts';
import { isRetired } from './ids.ts';
import { anchorLocator } from './links.ts';

/** "Per", "as described in", "see the spec". */
const VERB_CUE =
  'per|see(?: also)?|according to|refer to|as (?:defined|described|specified|documented|stated) in|' +
  '(?:see|per) (?:the )?(?:feature |system )?spec';
/** "Source:", "Feature spec:". */
const LABEL_CUE = 'sources?|references?|ref|(?:feature|system|parent) spec(?:ification)?';
/** What makes a file name a citation rather than a mention. */
const CUE = new RegExp(String.raw`(?:\b(?:${VERB_CUE}):?|(?:\b(?:${LABEL_CUE})|参照) ?:)\s*(?:the\s)?[[(]?\s*$`, 'i');
/** The `[file] states` form. */
const STATES = /\s{0,8}\]\s{0,8}(?:states|says)\b/y;
/** The file or section is the work to be done. */
const TO_BE_MADE = /\b(?:creates?|adds?|writes?|generates?|produces?|new|outputs?)(?: (?:a|the|to|file))?:?\s*$/i;
const TO_BE_WRITTEN_IN = /\b(?:add|append|document|insert|put|record|write)\b[^.;()]*\b(?:to|in|into)\s*$/i;
const NOT_YET = /\s{0,8}\((?:new|to be|planned|future|optional|if |tbd|not yet|once |when )/iy;

/** Between a document and its locator: `:Section 6`, ` (Section 4)`, `, §3`, `'s Rule 2`, ` の §3`. */
const GAP = /[ \]]{0,200}\)?(?:['’]s)?\s{0,40}(?:[:,>→の]|[—–-] )?\s{0,40}(?:\(\s{0,8})?/y;
const ANCHOR = /#([\p{L}\p{N}_.-]{0,200}[\p{L}\p{N}])/uy;
const LINE = /:L?(\d{1,7})(?:-L?\d{1,7})?(?![\d.]\d)/y;
/** `§"Edge cases"`, `§Decision 4`, and in `§Edge Cases` or `story.md:Notes` the words that are capitalised. */
const NAME =
  /(?:"([^"\n]{1,80})"|(\p{L}{1,20} \d{1,3}(?:\.\d{1,3})?\b|\p{L}[\p{L}\d-]{0,40}(?: (?:(?:&|and|of|to) )?\p{Lu}[\p{L}\d-]{0,40}){0,6}))/uy;
const SERIES_START = new RegExp(String.raw`(?<![A-Za-z§])(?:${SECTION_WORD}|rules? \d|AC-?\d)`, 'gi');
const OF_THE = /\s{1,40}(?:of|in|from)\s{1,40}(?:the\s{1,40})?/y;
const OF_ANOTHER = /\s{1,40}of\s/y;
/** Things that are named after a statute's section: "a Section 21 notice". */
const NAMED_AFTER_SECTION =
  / (?:notices?|agreements?|claim(?! that)|claims(?= (?:are|were|must|can|may)\b)|proceedings|vouchers?|housing|evictions?)\b/iy;
/** Only a quotation that the citation introduces is its own: `: "…"`, `states that "…"`, and then `and "…"`. */
const QUOTE =
  /[\s)\]]{0,40}(?:(?::|,|[—–-]|and\b|(?:states?|says|reads|requires)(?: that)?:?)\s{0,40})["“]([^"“”]{12,600})["”]/y;

function quotesAt(passage: Passage, offset: number): Citation['quotes'] {
  const quotes: Citation['quotes'] = [];
  for (let match = matchAt(QUOTE, passage.text, offset); match; ) {
    const [whole, text = ''] = match;
    const end = match.index + whole.length;
    quotes.push({ text: text.replace(/\s+/g, ' '), range: passage.range(end - text.length - 2, end) });
    match = matchAt(QUOTE, passage.text, end);
  }
  return quotes.length > 0 ? quotes : undefined;
}

type Pointer = Pick<Citation, 'locator' | 'locatorRange'> & { end: number };

/** An anchor, a line or the name of a heading, directly after a document. */
function readPointer(passage: Passage, { end, document }: Mention, afterGap: number): Pointer | undefined {
  const { text } = passage;
  const isPath = document.by === 'path';
  const [written, line] = (isPath && matchAt(LINE, text, end)) || [];
  if (written)
    return { locator: { type: 'lines', written: written.slice(1), line: Number(line) }, end: end + written.length };
  const isAttached = isPath && /^:\p{Lu}/u.test(text.slice(end, end + 2));
  const nameStart =
    text[afterGap] === '§' ? afterGap + (text[afterGap + 1] === ' ' ? 2 : 1) : isAttached ? end + 1 : -1;
  const match = (isPath && matchAt(ANCHOR, text, end)) || (nameStart >= 0 && matchAt(NAME, text, nameStart));
  if (!match) return undefined;
  const name = match[1] ?? match[2] ?? '';
  const start = match.index + match[0].indexOf(name);
  const locatorRange = passage.range(start, start + name.length);
  return { locator: anchorLocator(name, 'heading'), locatorRange, end: match.index + match[0].length };
}

/** Why the words around a document's name make it no citation, whatever follows it. */
function doubtAboutName(passage: Passage, { start, end }: Mention, lead: string, hasCue: boolean): Doubt | undefined {
  return firstDoubt({
    example: passage.isExample(start),
    syntax: hasCue && passage.isCode(start - 2) && passage.isCode(start),
    planned:
      TO_BE_MADE.test(lead) ||
      (passage.task && !hasCue && TO_BE_WRITTEN_IN.test(lead)) ||
      matchAt(NOT_YET, passage.text, end),
  });
}

/** A document's name with what surrounds it. */
interface Naming {
  mention: Mention;
  hasCue: boolean;
  doubt?: Doubt;
  /** What stands between the name and a locator after it, and where that ends. */
  gap: string;
  afterGap: number;
}

/** "a.md, Sections 2 and 4", or with `isLeading` "Section 8 of a.md". Undefined if the ids only stand next to the name. */
function citeSeries(passage: Passage, naming: Naming, series: Series, isLeading: boolean): Citation[] | undefined {
  const { text } = passage;
  const { mention, hasCue, gap, afterGap } = naming;
  const [first] = series.entries;
  if (!first) return undefined;
  // In "[ADR-1](a.md), [ADR-2](b.md)" the second id has a document of its own.
  const ownLink = passage.links.find(({ start, end }) => start <= first.start && first.start < end);
  if (!isLeading && ownLink && ownLink.start >= mention.end && first.locator.type === 'id') return undefined;
  const isAttached = isLeading || gap === ':' || text[afterGap] === '§';
  // "Plan (FR-003)" puts two things side by side and cites neither.
  const isBeside = first.locator.type === 'id' && !isAttached && !hasCue;
  if (isBeside && (mention.document.by === 'alias' || passage.isClaimed(first.end - 1))) return undefined;
  passage.claim(Math.min(mention.start, first.start), series.entries.at(-1)?.end ?? 0);
  const isFollowedBy = (pattern: RegExp): boolean => !isLeading && matchAt(pattern, text, series.end) !== null;
  const quotes = quotesAt(passage, Math.max(series.end, mention.end));
  return series.entries.map((entry, index) => {
    const isId = entry.locator.type === 'id';
    const doubt = firstDoubt({
      // "Per notes.md, section 3 of the RFC applies".
      'other-document': isFollowedBy(OF_ANOTHER),
      // A number that only a space parts from the document is the document's, whatever follows.
      statute: !isId && (index > 0 || /[,:] /.test(gap)) && isFollowedBy(NAMED_AFTER_SECTION),
      retired: isId && isRetired(passage, entry.start),
    });
    return {
      form: 'prose',
      document: mention.document,
      ...located(passage, entry, index === 0 && !isLeading ? mention.start : entry.start),
      quotes: index === 0 ? quotes : undefined,
      doubt: naming.doubt ?? doubt,
      locatorDoubt: firstDoubt({ beside: isId && (index > 0 || !isAttached) && text[entry.start] !== '§' }),
      fileDoubt: firstDoubt({ 'no-cue': isBeside }),
    };
  });
}

/** "See a.md", "a.md#anchor" and "a.md §Edge Cases". */
function citeFile(passage: Passage, { mention, hasCue, doubt, afterGap }: Naming): Citation[] {
  const { document, start } = mention;
  const pointer = readPointer(passage, mention, afterGap);
  if (!pointer && (document.by !== 'path' || mention.linked)) return [];
  const { end = mention.end, ...place } = pointer ?? {};
  const isCited = hasCue || (pointer && pointer.locator?.type !== 'lines') || matchAt(STATES, passage.text, end);
  if (!isCited && !pointer) return [];
  passage.claim(start, end);
  return [
    {
      ...{ form: 'prose', document, work: passage.task, ...place },
      range: passage.range(start, end),
      quotes: quotesAt(passage, end),
      doubt: doubt ?? firstDoubt({ 'no-cue': !isCited }),
    },
  ];
}

function citationsAt(passage: Passage, mention: Mention, leading?: Series): Citation[] {
  const lead = passage.before(leading?.entries[0]?.start ?? mention.start);
  const gap = matchAt(GAP, passage.text, mention.end)?.[0] ?? '';
  const afterGap = mention.end + gap.length;
  const hasCue = CUE.test(lead);
  const naming = { mention, hasCue, doubt: doubtAboutName(passage, mention, lead, hasCue), gap, afterGap };
  const series = leading ?? readSeries(passage.text, afterGap);
  return citeSeries(passage, naming, series, leading !== undefined) ?? citeFile(passage, naming);
}

/** "Section 8 of the System Spec": the series that lead up to a document, by the offset of that document. */
function seriesBefore(passage: Passage): Map<number, Series> {
  const found = new Map<number, Series>();
  if (!/\s(?:of|in|from)\s/.test(passage.text)) return found;
  let readTo = 0;
  for (const { index } of passage.unclaimed(SERIES_START)) {
    if (index < readTo) continue;
    const series = readSeries(passage.text, index);
    readTo = series.end;
    const link = series.entries.length > 0 && matchAt(OF_THE, passage.text, series.end);
    if (link) found.set(series.end + link[0].length, series);
  }
  return found;
}

/** A named document with a cue before it or a locator beside it. A locator with no document is left alone. */
export function* prose(reading: Reading): Generator<Citation> {
  const aliasMentions = aliasFinder(reading);
  for (const passage of reading.passages) {
    const paths = pathMentions(passage);
    const aliases = aliasMentions(passage);
    if (paths.length + aliases.length + passage.links.length === 0) continue;
    const mentions = withLinks(passage, [...paths, ...aliases]);
    const leading = seriesBefore(passage);
    for (const mention of mentions) {
      yield* citationsAt(passage, mention, leading.get(mention.start) ?? leading.get(mention.start + 1));
    }
  }
}

const MAY_CITE_ITSELF = /above|below|this (?:doc|spec|plan|file|story)/i;
/** "below" in "see Section 6 below", but not in "Section 6 below the header". */
const IN_THIS_FILE =
  /,?\s{0,8}\(?(?:(?:above|below)\b(?! (?:the|an?|its|each|\d+)\b)|(?:of|in) this (?:doc(?:ument)?|spec(?:ification)?|plan|file|story)\b(?!['’]s))/iy;

/** "See Section 6 below" and "§3 of this document". Any other section with no document may be a statute's or a form's. */
export function* ownSections({ passages }: Reading): Generator<Citation> {
  for (const passage of passagesWith(MAY_CITE_ITSELF, passages)) {
    for (const { index } of passage.unclaimed(SECTION_START)) {
      const { entries, end } = readSeries(passage.text, index);
      if (entries.length === 0 || !matchAt(IN_THIS_FILE, passage.text, end)) continue;
      passage.claim(index, end);
      const doubt = firstDoubt({ example: passage.isExample(index), planned: TO_BE_MADE.test(passage.before(index)) });
      for (const entry of entries.filter(({ locator }) => locator.type === 'section'))
        yield { form: 'prose', document: { by: 'self' }, ...located(passage, entry), doubt };
    }
  }
}
