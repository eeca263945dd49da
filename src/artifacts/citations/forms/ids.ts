import { CODE, plainNumber, templateRegExp } from '../../outline/ids.ts';
import type { Citation, Reading } from '../citation.ts';
import type { Passage } from '../passage.ts';
import { type Entry, located, readSeries } from '../series.ts';

/** A line that records the end of an id rightly names one that is gone. */
const RETIRED =
  /\b(?:dropped|removed|superseded|withdrawn|obsolete|retired|renumbered|renamed|formerly|descoped|merged into|was (?=[A-Z]{2}))|~~|欠番|廃止|削除済|已删除|已移除/i;
const PROPOSED = /\b(?:add(?:ing)?|new|propos\w{1,4}|create|write|draft|record|no)(?: (?:an?|the|as))?:?\s*$/i;
const PROPOSED_AFTER = /^\s{0,8}\((?:new|proposed|planned|to be)/i;

export function isRetired(passage: Passage, offset: number): boolean {
  return RETIRED.test(passage.lineAround(offset));
}

function isUncertain(passage: Passage, { start, end }: Entry): boolean {
  return (
    passage.isExample(start) ||
    isRetired(passage, start) ||
    PROPOSED.test(passage.before(start)) ||
    PROPOSED_AFTER.test(passage.text.slice(end, end + 24))
  );
}

const ID_START = new RegExp(String.raw`(?<![A-Za-z\d_-])(?:§ ?(?=User Story \d)|(?=${CODE})[A-Z])`, 'g');

/** `FR-003`, `SC-001 through SC-010`, `§US3`. Whether the prefix is one of the feature's is for the resolver to say. */
export function* bareIds({ passages }: Reading): Generator<Citation> {
  for (const passage of passages) {
    for (const { index } of passage.unclaimed(ID_START)) {
      const isMarked = /^§|§ ?$/.test(passage.text.slice(Math.max(0, index - 2), index + 1).replace(/[A-Z]$/, ''));
      const { entries } = readSeries(passage.text, index);
      for (const entry of entries) {
        passage.claim(entry.start, entry.end);
        const { type, prefix, written } = entry.locator;
        if (type !== 'id' || prefix === 'ADR' || (written.includes(' ') && prefix !== 'US')) continue;
        // "US3" in running text is as often another feature's as this one's.
        const tentative = isUncertain(passage, entry) || (prefix === 'US' && !isMarked);
        yield { form: 'id', document: { by: 'feature' }, ...located(passage, entry), title: undefined, tentative };
      }
    }
  }
}

/** The ids that hold across the project: `ADR-0006`, and those of `citations.ids`. */
export function* projectIds({ passages, config }: Reading): Generator<Citation> {
  const patterns = config.citations.ids.map(({ pattern }): [string, RegExp] => [pattern, templateRegExp(pattern, 'g')]);
  patterns.push(['ADR', /(?<![\w/-])ADR[- ]?\d{1,5}(?![\w-]|\.\d|\.md)/g]);
  for (const passage of passages) {
    for (const [prefix, pattern] of patterns) {
      for (const { 0: written, index: start } of passage.unclaimed(pattern)) {
        const digits = prefix === 'ADR' ? written.replace(/^\D+/, '') : written;
        const number = prefix === 'ADR' ? plainNumber(digits) : written;
        const end = start + written.length;
        const entry: Entry = { locator: { type: 'id', prefix, number, digits, written }, start, end, plural: false };
        passage.claim(start, end);
        yield {
          form: 'id',
          document: { by: 'project' },
          ...located(passage, entry),
          tentative: isUncertain(passage, entry),
        };
      }
    }
  }
}
