const FULL_WIDTH = /[\uFF01-\uFF5E]/g;
const MAY_BE_WIDE = /[\u00A0\u2010\u2011\u202F\u2212\u3000-\uFF5E]/;
const FULL_WIDTH_SHIFT = 0xfee0;

/** Gives full-width forms and look-alikes their ASCII shape. Every character keeps its offset. */
export function narrow(text: string): string {
  if (!MAY_BE_WIDE.test(text)) return text;
  return text
    .replace(FULL_WIDTH, (wide) => String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_SHIFT))
    .replace(/[\u00A0\u202F\u3000]/g, ' ')
    .replace(/[\u2010\u2011\u2212]/g, '-')
    .replaceAll('、', ',')
    .replaceAll('〜', '~');
}

/** Whether its only letters and digits are ASCII's. The classes of all scripts take milliseconds to compile. */
export function isPlainEnglish(text: string): boolean {
  return !/[^\t\n -~§–—‘’“”…←-↓]/.test(text);
}

/** The words of a text, without letter case or punctuation. */
export function wordsOf(text: string): string[] {
  if (isPlainEnglish(text)) return text.toLowerCase().match(/[a-z\d]+/g) ?? [];
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}][\p{L}\p{N}\p{Mc}]*/gu) ?? []
  );
}

/** Equal for "8.2 File Schemas" and "82-file-schemas". */
export function squash(text: string): string {
  return isPlainEnglish(text) ? text.toLowerCase().replace(/[^a-z\d]+/g, '') : wordsOf(text).join('');
}

const FILLER = new Set(['a', 'an', 'and', 'the', 'of', 'to', 'for', 'in', 'on', 'or', 'with']);

function singular(word: string): string {
  if (!word.endsWith('s')) return word;
  if (/^[a-z]{3,}ies$/.test(word)) return `${word.slice(0, -3)}y`;
  if (/^[a-z]+$/.test(word)) return word.length > 3 ? word.slice(0, -1) : word;
  return word.replace(/(?<=\p{L}{3})ies$/u, 'y').replace(/(?<=\p{L}{3})s$/u, '');
}

/** The words that carry meaning, with plurals folded. */
export function keywordsOf(text: string): string[] {
  return wordsOf(text)
    .filter((word) => !FILLER.has(word))
    .map(singular);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Matches only where the cursor stands. `pattern` is sticky. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}
