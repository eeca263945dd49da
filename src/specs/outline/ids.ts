import { matchesOf } from '../../core/text.ts';
import { escapeRegExp, matchAt } from './words.ts';

/** An id in the one form that all its spellings share: "AC1", "AC-01" and "Criterion 1" are `AC` and `1`. */
export interface Id {
  prefix: string;
  number: string;
}

export interface WrittenId extends Id {
  /** The number as written, which ends the id. */
  digits: string;
  end: number;
  /** "Rule 3" rather than "FR-003". */
  spelledOut: boolean;
  plural: boolean;
}

/** `3`, `3.2`, `007a`; never the start of `100ms`, `95%`, `3.x` or `00x`. */
export const NUMBER = String.raw`\d{1,5}(?:\.\d{1,3}){0,4}[a-wyz]?(?![A-Za-z\d%]|\.[\dx]\b|\.\d)`;

/** `FR-003`, `FR-R002`, `API-T-004`, `E2E-1`, `US2`. */
export const CODE = String.raw`((?:[A-Z](?:[A-Z\d]{0,8}[A-Z])?-){0,3}[A-Z]{1,8})-?(${NUMBER})`;

export const REQUIREMENT_WORDS =
  'requirements?|reqs?\\.?|要件|要求|需求|요구 ?사항|requisitos?|requisit[io]|requerimientos?|anforderung(?:en)?|' +
  'exigences?|требовани[ея]|yêu cầu|wymagani[ae]|gereksinim(?:ler)?|vereisten?';

/** The words that stand before a number in place of a prefix. */
const LABELS: Record<string, string> = {
  US:
    'user stor(?:y|ies)|ユーザー?ストーリー?|用户故事|使用者故事|사용자 스토리|historias? de usuario|' +
    'histórias? d[eo] usuário|пользовательская история',
  REQ: REQUIREMENT_WORDS,
  AC: 'acs?(?=[ :#])|(?:acceptance )?criteri(?:on|a)',
  RULE: '(?:business )?rules?',
  QUESTION: 'open questions?',
  ASSUMPTION: 'assumptions?',
  PROPERTY: 'property',
  STEP: 'steps?',
};
const PREFIXES = Object.keys(LABELS);
const LABEL = `(?:${Object.values(LABELS)
  .map((words) => `(${words})`)
  .join('|')})`;

const SPELLED_OUT = new RegExp(String.raw`${LABEL}\s{0,8}[:#-]?\s{0,8}#?(${NUMBER})`, 'iy');
const CODED = new RegExp(CODE, 'y');

/** "7a" for "007A". */
export function plainNumber(digits: string): string {
  if (!/0\d|[A-Z]$/.test(digits)) return digits;
  return digits.replace(/(?<!\d)0+(?=\d)/g, '').replace(/(?<=\d)[A-Z]$/, (letter) => letter.toLowerCase());
}

export function keyOf({ prefix, number }: Id): string {
  return `${prefix} ${number}`;
}

/** "3" for "3.2" and "7" for "7a". */
export function parentNumber(number: string): string | undefined {
  return /^(.+?)(?:\.\d+|[a-z])$/.exec(number)?.[1];
}

/** Sorts as text in the order of numbers: 3.9 before 3.10. */
export function sortKey(number: string): string {
  return number.replace(/\d+/g, (digits) => digits.padStart(6, '0'));
}

/** The id that starts at `offset`, if one does. */
export function readId(text: string, offset: number): WrittenId | undefined {
  const coded = matchAt(CODED, text, offset);
  const match = coded ?? matchAt(SPELLED_OUT, text, offset);
  if (!match) return undefined;
  const label = coded ? -1 : match.slice(1).findIndex(Boolean);
  const digits = match.at(-1) ?? '';
  return {
    prefix: PREFIXES[label] ?? match[1] ?? '',
    number: plainNumber(digits),
    digits,
    end: offset + match[0].length,
    spelledOut: !coded,
    plural: !coded && /(?:s|ia)$/i.test(match[label + 1] ?? ''),
  };
}

/** The numbers of the ids with one prefix, wherever in a text they stand. */
export function idsWithPrefix(text: string, prefix: string): string[] {
  const pattern = new RegExp(`(?<![A-Za-z\\d-])${escapeRegExp(prefix)}-?(${NUMBER})`, 'g');
  return matchesOf(pattern, text).map(({ 1: digits = '' }) => plainNumber(digits));
}

/** Finds the ids of a `citations.ids` template. Such an id has its template as prefix and its whole text as number. */
export function templateRegExp(template: string, flags: 'g' | 'y'): RegExp {
  const body = escapeRegExp(template)
    .replaceAll('\\{number\\}', '\\d{1,9}')
    .replaceAll('\\{letters\\}', '\\p{Lu}{1,16}');
  return new RegExp(`(?<![A-Za-z\\d_-])${body}(?![A-Za-z\\d])`, `u${flags}`);
}
