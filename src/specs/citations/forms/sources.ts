import { matchAt } from '../../outline/words.ts';
import type { Citation, Reading } from '../citation.ts';
import { firstDoubt } from '../doubts.ts';
import { type Mention, pathMentions } from '../mentions.ts';
import { type Passage, passagesWith } from '../passage.ts';
import { located, readSeries } from '../series.ts';
import { anchorLocator } from './links.ts';

const BRACKET = /\[\s{0,4}Sources?\s{0,4}:[^[\]]{1,600}/gi;
/** `#Dev Agent Record`, ` - Title`, ` § Title`, up to the next source or remark. */
const NAME = /(\s{0,4}[#§]\s{0,2}|\s{1,4}[—–>-]\s{1,4})([^,;#§()\]\n]{1,160})/y;
const REMARK = / [—–-] | lines? \d| (?:and|&|\+|from)\s*$/i;
const LINE = /(?::|,? \(?lines? |#lines?[- ])(\d{1,7})/iy;
const BEFORE_SERIES = /[\s,:#(]{0,8}/y;
const BARE_NAMES = /(?<![\w/.-])(?:`?[\w.-]{1,80}\.md`?, {0,2}){1,9}`?$/i;
const MAY_BE_ABSENT = /\]?\s{0,4}\((?:if (?:it )?(?:exists|present|available)|to be (?:created|written)|planned)/iy;
const CUE = /^(?:see(?: also)?|per|from|also)$/i;

/** The words before a file name, which may say whose it is: "Playwright" in `[Source: Playwright README.md]`. */
function wordsBefore(bracketSoFar: string, isBareName: boolean): string | undefined {
  const clause =
    bracketSoFar
      .replace(/^[^:]*:/, '')
      .split(';')
      .at(-1) ?? '';
  // What follows an earlier file is that file's title or remark. In "Vite docs: a.md, b.md" the owner is that of both.
  const lead = isBareName ? clause.replace(BARE_NAMES, '') : clause;
  if (/\.md/i.test(lead)) return undefined;
  const words = (lead.split(/ (?:and|&|\+) /).at(-1) ?? '').trim();
  return /[A-Za-z]{2}/.test(words) && !CUE.test(words) ? words : undefined;
}

function citationsOf(
  passage: Passage,
  { start, end, document }: Mention,
  limit: number,
  owner: string | undefined,
): Citation[] {
  const text = passage.text.slice(0, limit);
  const planned = matchAt(MAY_BE_ABSENT, passage.text, end);
  const doubt = firstDoubt({ example: passage.isExample(start), planned, 'other-owner': owner });
  const common = { form: 'source', document, work: passage.task, doubt, owner } as const;
  const [written, line] = matchAt(LINE, text, end) ?? [];
  if (written) {
    const locator = { type: 'lines', written: line ?? '', line: Number(line) } as const;
    return [{ ...common, range: passage.range(start, end + written.length), locator }];
  }
  const { entries } = readSeries(text, end + (matchAt(BEFORE_SERIES, text, end)?.[0].length ?? 0));
  if (text[end] !== '#' && entries[0]?.locator.type === 'section') {
    return entries.map((entry, index) => ({
      ...common,
      ...located(passage, entry, index ? entry.start : start),
      locatorDoubt: 'beside',
    }));
  }
  const [, sign = '', words = ''] = matchAt(NAME, text, end) ?? [];
  const name = words.split(REMARK)[0]?.trim() ?? '';
  if (name === '') return [{ ...common, range: passage.range(start, end) }];
  const nameEnd = end + sign.length + name.length;
  return [
    {
      ...common,
      range: passage.range(start, nameEnd),
      locator: anchorLocator(name, 'heading'),
      locatorRange: passage.range(nameEnd - name.length, nameEnd),
      locatorDoubt: firstDoubt({ remark: !/[#§]/.test(sign) }),
    },
  ];
}

/** BMAD's `[Source: architecture/api.md#anchor]`. A bracket may hold several sources, code or free text. */
export function* sourceBrackets({ passages }: Reading): Generator<Citation> {
  for (const passage of passagesWith(BRACKET, passages)) {
    const brackets = [...passage.unclaimed(BRACKET)];
    const mentions = brackets.length > 0 ? pathMentions(passage).reverse() : [];
    for (const { 0: bracket, index } of brackets) {
      const end = index + bracket.length;
      while ((mentions.at(-1)?.start ?? end) < end) {
        const mention = mentions.pop() as Mention;
        if (mention.start < index) continue;
        const owner = wordsBefore(
          passage.text.slice(index, mention.start),
          !passage.text.slice(mention.start, mention.end).includes('/'),
        );
        yield* citationsOf(passage, mention, Math.min(end, mentions.at(-1)?.start ?? end), owner);
      }
      passage.claim(index, end);
    }
  }
}
