import { escapeRegExp } from '../outline/words.ts';
import type { Reading, Reference } from './citation.ts';
import { localTarget } from './forms/links.ts';
import type { Passage, Span } from './passage.ts';

/** A place where a passage names a document. */
export interface Mention extends Span {
  document: Reference;
  /** The link is a citation of its own, which answers for the file. */
  linked?: boolean;
}

/** A run of the characters of paths and of the placeholders in them, up to `.md`. */
export const PATH =
  /(?<![\p{L}\p{N}_.@~/\\*{}<>$%-])[\p{L}\p{N}_.@~/\\*{}<>$%-]{1,300}?\.(?:md|MD)(?![\w/-]|\.[a-z])/gu;
/** Also a web address without its scheme. */
const PLACEHOLDER =
  /[*{}<>$%]|\.\.\.|^[~-]|^\.md$|^[\w.-]+\.(?:com|org|io|dev|net)\/|(?:^|\/)path\/to\/|(?<![A-Za-z])(?:N{3}|X{3}|x{3}|Y{4})(?![A-Za-z])/;
/** "Spec" is ours after these words. After others ("the OAuth spec", "parent spec") it is someone else's. */
const BEFORE_OWN_ALIAS =
  /(?:^|[^\p{Script=Latin}\d ’'/-]|\s-|\b(?:the|this|per|see|in|of|from|and|vs|to|with|by|on|under|against|also|match(?:es)?|follows?|implements?))\s*$/iu;

/** Also the ends of `story-[slug].md` and `[feature]/spec.md`. */
export function isPlaceholder(passage: Passage, path: string, offset: number): boolean {
  return PLACEHOLDER.test(path) || passage.text[offset - 1] === ']';
}

export function pathMentions(passage: Passage): Mention[] {
  if (!/\.md/i.test(passage.text)) return [];
  return [...passage.unclaimed(PATH)].flatMap(({ 0: written, index }): Mention[] => {
    if (isPlaceholder(passage, written, index)) return [];
    const path = written.replace(/^@/, '').replaceAll('\\_', '_').replaceAll('\\', '/');
    const end = index + written.length;
    return [{ start: index, end, document: { by: 'path', path, range: passage.range(index, end) } }];
  });
}

/** Finds a reading's aliases. A team's own come first and are taken wherever they stand. */
export function aliasFinder({ dialect, config }: Reading): (passage: Passage) => Mention[] {
  const own = Object.entries(config.citations.aliases).map(([name, path]) => [escapeRegExp(name), [path]] as const);
  const aliases = [...own, ...Object.entries(dialect.aliases ?? {})];
  if (aliases.length === 0) return () => [];
  const pattern = new RegExp(
    `(?<![\\w/.-])(?:${aliases.map(([name]) => `(${name})`).join('|')})(?![\\w/-]|\\.md)`,
    'gi',
  );
  return (passage) => {
    if (passage.text.search(pattern) < 0) return [];
    return [...passage.unclaimed(pattern)].flatMap((match): Mention[] => {
      const which = match.slice(1).findIndex(Boolean);
      const isOurs =
        which < own.length ||
        /^(?:system|feature)/i.test(match[0]) ||
        BEFORE_OWN_ALIAS.test(passage.before(match.index));
      const document: Reference = { by: 'alias', paths: aliases[which]?.[1] ?? [] };
      return isOurs ? [{ start: match.index, end: match.index + match[0].length, document }] : [];
    });
  };
}

/** Sorts mentions, and lets a link decide what its text means: `[the plan](../b/plan.md) §2` cites that plan. */
export function withLinks(passage: Passage, mentions: readonly Mention[]): Mention[] {
  const pending = mentions.toSorted((a, b) => b.start - a.start);
  const merged: Mention[] = [];
  for (const link of passage.links) {
    while ((pending.at(-1)?.start ?? link.start) < link.start) merged.push(pending.pop() as Mention);
    let inner: Span | undefined;
    while ((pending.at(-1)?.start ?? link.end) < link.end) inner = pending.pop();
    const path = localTarget(link.url)?.path;
    if (!path) continue;
    const { start, end } = inner ?? link;
    merged.push({ start, end, document: { by: 'link', path, range: passage.range(start, end) }, linked: true });
  }
  return [...merged, ...pending.reverse()];
}
