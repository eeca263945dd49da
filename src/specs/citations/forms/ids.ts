import { CODE, type Id, plainNumber, templateRegExp } from '../../outline/ids.ts';
import { matchAt } from '../../outline/words.ts';
import type { Citation, Reading } from '../citation.ts';
import { type Doubt, firstDoubt } from '../doubts.ts';
import { type Passage, passagesWith } from '../passage.ts';
import { type Entry, located, readSeries } from '../series.ts';

/** A line that records the end of an id rightly names one that is gone. */
const RETIRED =
  /\b(?:dropped|removed|superseded|withdrawn|obsolete|retired|renumbered|renamed|formerly|descoped|merged into|was (?=[A-Z]{2}))|~~|欠番|廃止|削除済|已删除|已移除/i;
/** "Added FR-020: roles" is an entry of a log, and was true on its day. */
const LOGGED = /^(?:Added|Updated|Reworded|Clarified) $/;
const PROPOSED = /\b(?:add(?:ing)?|new|propos\w{1,4}|create|write|draft|record|no)(?: (?:an?|the|as))?:?\s*$/i;
/** A document outside the feature, with ids of its own. */
const OWNER = /\b(?:PRD|BRD|SRS|RFC|constitution|parent(?: spec)?|upstream)(?:['’]s)?:? ?§?$/i;
const WORK_AFTER = /^ {1,4}(?!(?:to|for|in|as|and)\b)[a-z]/;
const PROPOSED_AFTER = /^\s{0,8}\((?:new|proposed|planned|to be)/i;

export function isRetired(passage: Passage, offset: number): boolean {
  // In a checklist, "Are removed items covered? [Gap, Spec §FR-003]" speaks of the product, not of the id.
  const line = passage.lineAround(offset);
  const isChecklistNote = /\? ?\[[^[\]]*$/.test(passage.before(offset));
  return RETIRED.test(isChecklistNote ? line.slice(line.indexOf('?')) : line);
}

function doubtAbout(passage: Passage, { start, end, locator }: Entry): Doubt | undefined {
  // The task "Write SC-002 benchmark" writes the benchmark.
  const isWorkOnIt =
    passage.task !== undefined && locator.prefix !== 'ADR' && WORK_AFTER.test(passage.text.slice(end, end + 24));
  return firstDoubt({
    example: passage.isExample(start),
    retired: isRetired(passage, start),
    logged: LOGGED.test(passage.before(start)),
    planned:
      (PROPOSED.test(passage.before(start)) && !isWorkOnIt) || PROPOSED_AFTER.test(passage.text.slice(end, end + 24)),
  });
}

const ID_START = new RegExp(String.raw`(?<![A-Za-z\d_-])(?:§ ?(?=User Story \d)|(?=${CODE})[A-Z])`, 'g');

/** `FR-003`, `SC-001 through SC-010`, `§US3`. Whether the prefix is one of the feature's is for the resolver to say. */
export function* bareIds({ passages }: Reading): Generator<Citation> {
  for (const passage of passagesWith(ID_START, passages)) {
    for (const { index } of passage.unclaimed(ID_START)) {
      const isMarked = /^§|§ ?$/.test(passage.text.slice(Math.max(0, index - 2), index + 1).replace(/[A-Z]$/, ''));
      const { entries } = readSeries(passage.text, index);
      for (const entry of entries) {
        passage.claim(entry.start, entry.end);
        const { type, prefix, written } = entry.locator;
        if (type !== 'id' || prefix === 'ADR' || (written.includes(' ') && prefix !== 'US')) continue;
        const doubt =
          doubtAbout(passage, entry) ??
          firstDoubt({
            'untagged-story': prefix === 'US' && !isMarked,
            'other-document': OWNER.test(passage.before(index)),
          });
        yield { form: 'id', document: { by: 'feature' }, ...located(passage, entry), title: undefined, doubt };
      }
    }
  }
}

const REST_OF_FILE_NAME = /[\w-]{0,100}\.md\b/y;

function* projectIds(
  passages: readonly Passage[],
  pattern: RegExp,
  idOf: (written: string) => Id & { digits: string },
): Generator<Citation> {
  for (const passage of passagesWith(pattern, passages)) {
    for (const { 0: written, index: start } of passage.unclaimed(pattern)) {
      const end = start + written.length;
      if (matchAt(REST_OF_FILE_NAME, passage.text, end)) continue;
      const entry: Entry = { locator: { type: 'id', ...idOf(written), written }, start, end, plural: false };
      passage.claim(start, end);
      const doubt = doubtAbout(passage, entry);
      yield { form: 'id', document: { by: 'project' }, ...located(passage, entry), doubt };
    }
  }
}

/** The ids of `citations.ids`, which hold across the project. */
export function* customIds({ passages, config }: Reading): Generator<Citation> {
  for (const { pattern: prefix } of config.citations.ids) {
    yield* projectIds(passages, templateRegExp(prefix, 'g'), (number) => ({ prefix, number, digits: number }));
  }
}

/** `ADR-0006`. */
export function adrIds({ passages }: Reading): Generator<Citation> {
  return projectIds(passages, /(?<![\w/-])ADR[- ]?\d{1,5}(?![\w-]|\.\d)/g, (written) => {
    const digits = written.replace(/^\D+/, '');
    return { prefix: 'ADR', number: plainNumber(digits), digits };
  });
}
