import type { Range } from '../../core/range.ts';
import { matchesOf } from '../../core/text.ts';
import { descendants, spanOf } from '../../parse/markdown.ts';
import { type ProseBlock, proseBlocks } from '../../parse/prose.ts';
import type { Source } from '../../parse/source.ts';
import { defineReader } from '../../project/define.ts';
import { BLUEPRINT_DOCUMENTS, OTHER_DOCUMENTS } from './families.ts';
import { ownWords } from './own-words.ts';

/** A place on the web that a claim rests on. */
export interface Authority {
  /** `host/path` in lower case, without `www.`. */
  address: string;
  /** The host, or the words that stand for it. */
  shown: string;
  range: Range;
}

const CUE = String.raw`\b(?:per|according to|as (?:\w+ )?(?:described|explained|stated|noted|shown|recommended|suggested|discussed|reported) (?:in|on|by|at)|based on|sources?[*_]*:|references?[*_]*:|ref:|see(?: also)?:?)`;
/** A cue and at most a few words, such as `Per this thread (` or `Source: [the answer](`. */
const CUE_BEFORE = new RegExp(
  String.raw`${CUE}[*_]*\s+(?:(?:the|this|an?)\s(?:[\w'’-]+\s){0,3}?(?:post|thread|answer|article|comment|discussion|tweet|video):?\s(?:(?:on|at)\s)?)?(?:\[[^\]]{0,200}\]\(|[(<\[])?$`,
  'i',
);
/** `… states that`, after an address or a link. */
const CUE_AFTER = /^[)>\]`]*\s+(?:states|says|recommends|suggests|confirms|explains|claims|advises)\b/i;
/** `Users see https://…` and `must not be based on https://…` cite nothing. */
const NOT_A_CUE = /\b(?:not|never|no|avoid|don['’]t)\b[^.;,]{0,40}$|[a-z] $/i;
const ADDRESS =
  /(?:https?:\/\/|(?<![\w./@-])(?=[\w.-]{1,60}\.(?:com|org|net|io|dev|to|app)\/))([\w-]+(?:\.[\w-]+)+)(?::\d+)?([^\s)>\]`|]*)/gi;

const SITES = new Map([
  ['reddit', 'reddit.com'],
  ['stack overflow', 'stackoverflow.com'],
  ['stackoverflow', 'stackoverflow.com'],
  ['hacker news', 'news.ycombinator.com'],
  ['twitter', 'twitter.com'],
  ['linkedin', 'linkedin.com'],
  ['facebook', 'facebook.com'],
  ['quora', 'quora.com'],
  ['medium', 'medium.com'],
  ['youtube', 'youtube.com'],
  ['blog', 'blog.example'],
  ['forum', 'forum.example'],
]);
const SITE = [...SITES.keys()].join('|');
/** `According to Reddit,` or `Per a blog post`. Not `per Reddit's API terms`, nor `one tag per blog post`. */
const NAMED_SITE = new RegExp(
  String.raw`(?:\baccording to|(?<=^|[.:;(]\s?)(?:as )?per|\bsource:)\s+(?:(?:an?|this|one)\s(?:\w+\s)?(${SITE})\s(?:post|thread|answer|article|comment|discussion)\b|(?!blog|forum|medium)(${SITE})(?=[,:.)]|$))`,
  'gi',
);
const MAY_NAME_SITE = /(?:according to|per|source:)\s/i;
const SOURCES_HEADING = /^(?:\d[\d.]* )?(?:sources|references|citations)$/i;

function isCited(block: ProseBlock, words: string, start: number, end: number): boolean {
  // The address may be in backticks, but a cue inside code or a quotation is an example.
  const before = words.slice(Math.max(0, start - 300), start).replace(/(?<!~)~$/, '');
  const cue = CUE_BEFORE.exec(before);
  if (cue) {
    const lead = before.slice(0, cue.index);
    return !NOT_A_CUE.test(/^see\b/i.test(cue[0]) ? lead : lead.trimEnd());
  }
  if (words[start] === '~') return false;
  return CUE_AFTER.test(block.text.slice(end, end + 40)) || SOURCES_HEADING.test(block.headings.at(-1) ?? '');
}

function addressOf([, written = '', rest = '']: RegExpExecArray): Omit<Authority, 'range'> {
  const host = written.toLowerCase().replace(/^www\./, '');
  return { address: host + (/^\/[\w/@~%-]*/.exec(rest)?.[0] ?? '').toLowerCase(), shown: host };
}

/** `Per [the answer][so]`, whose address stands in a definition elsewhere. */
function citedReferences(source: Source, block: ProseBlock, words: string): Authority[] {
  if (!block.text.includes('[')) return [];
  return descendants(block.node).flatMap((node) => {
    if (node.type !== 'linkReference') return [];
    const { start, end } = spanOf(node);
    const url = source.nodes('definition').find(({ identifier }) => identifier === node.identifier)?.url ?? '';
    const [address] = url.matchAll(ADDRESS);
    const isAuthority = address && isCited(block, words, start - block.start, end - block.start);
    return isAuthority ? [{ ...addressOf(address), range: source.rangeOf(node) }] : [];
  });
}

function authoritiesIn(source: Source, block: ProseBlock): Authority[] {
  const words = ownWords(block);
  const rangeOf = ({ index, 0: text }: RegExpExecArray): Range =>
    source.range(block.start + index, block.start + index + text.length);
  const linked = matchesOf(ADDRESS, block.text)
    .filter(({ index, 0: text }) => isCited(block, words, index, index + text.length))
    .map((match) => ({ ...addressOf(match), range: rangeOf(match) }))
    .concat(citedReferences(source, block, words));
  if (linked.length > 0) return linked;
  return (MAY_NAME_SITE.test(words) ? matchesOf(NAMED_SITE, words) : []).map((match) => {
    const site = match[1] ?? match[2] ?? '';
    const shown = /^(?:blog|forum)$/i.test(site) ? `A ${site.toLowerCase()}` : site;
    return { address: SITES.get(site.toLowerCase()) ?? '', shown, range: rangeOf(match) };
  });
}

const MAY_CITE = new RegExp(String.raw`https?://|\.(?:com|org|net|io|dev|to|app)/|${SITE}`, 'i');

export default defineReader<Authority[]>({
  id: 'web-authorities',
  kinds: [...BLUEPRINT_DOCUMENTS, 'handoff', ...OTHER_DOCUMENTS],
  extract(source) {
    if (!MAY_CITE.test(source.text)) return undefined;
    const hasDefinitions = source.text.includes(']: ');
    const mayCite = ({ text }: ProseBlock): boolean => MAY_CITE.test(text) || (hasDefinitions && text.includes('['));
    return proseBlocks(source).flatMap((block) => (mayCite(block) ? authoritiesIn(source, block) : []));
  },
});
