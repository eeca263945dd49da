const MAX_LENGTH = 60;

/** A name that is valid as a file on every system and as a skill. `fallback` is for text with no Latin letter. */
export function slugOf(text: string, fallback: string): string {
  const unaccented = text.normalize('NFKD').replace(/\p{M}/gu, '');
  const words = unaccented.toLowerCase().match(/[a-z\d]+/g) ?? [fallback];
  return words.join('-').slice(0, MAX_LENGTH).replace(/-$/, '');
}
