import MiniSearch from 'minisearch';
import { stemmer } from 'stemmer';

export interface Searchable {
  title: string;
  keywords: string;
  text: string;
}

/** A query is often a whole goal in prose, and these words would match every record. */
const STOP_WORDS = new Set(
  (
    'a about an and are as at be by can did do does for from how i in is it of on or our should that the this to ' +
    'was we what when which why will with'
  ).split(' '),
);
const UNSPACED = /([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]+)/u;

/** Scripts written without spaces are searched by pairs of characters. */
function pairs(run: string): string[] {
  const characters = [...run];
  return characters.length < 2 ? characters : characters.slice(1).map((second, index) => characters[index] + second);
}

/** `SyntaxError` is found as itself and by either half. */
function withHalves(word: string): string[] {
  const halves = word.split(/(?<=\p{Ll})(?=\p{Lu})/u);
  return halves.length > 1 ? [word, ...halves] : [word];
}

function tokenize(text: string): string[] {
  const unaccented = text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  return unaccented
    .normalize()
    .split(UNSPACED)
    .flatMap((part, index) =>
      index % 2 ? pairs(part) : (part.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).flatMap(withHalves),
    );
}

function processTerm(term: string): string | undefined {
  const word = term.toLowerCase();
  return STOP_WORDS.has(word) ? undefined : stemmer(word);
}

/** The items that match, best first by BM25 and then in their own order. The index lives for this one call. */
export function search<Item extends Searchable>(
  items: readonly Item[],
  query: string,
): { item: Item; score: number }[] {
  const index = new MiniSearch({ fields: ['title', 'keywords', 'text'], tokenize, processTerm });
  index.addAll(items.map(({ title, keywords, text }, id) => ({ id, title, keywords, text })));
  const results = index.search(query, {
    boost: { title: 3, keywords: 2 },
    prefix: (term) => term.length >= 4 || UNSPACED.test(term),
    // One slip in a long word, but none in an error code.
    fuzzy: (term) => (/^\p{L}{7,}$/u.test(term) ? 1 : false),
  });
  return results
    .sort((a, b) => b.score - a.score || a.id - b.id)
    .map(({ id, score }) => ({ item: items[id] as Item, score: Number(score.toFixed(3)) }));
}
