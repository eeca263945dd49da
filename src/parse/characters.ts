/** As vendors count for their limits: an emoji is one character, not two UTF-16 units. */
export function characterCount(text: string): number {
  return /[\uD800-\uDBFF]/.test(text) ? [...text].length : text.length;
}
