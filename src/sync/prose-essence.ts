const QUOTE_MARKS = /^(?: {0,3}> ?)+/;
const RULER = /^[ \t]*([-*_])(?:[ \t]*\1){2,}[ \t]*$/;
const UNDERLINE = /^ {0,3}(=+|-+)[ \t]*$/;
const TABLE_RULER = /^(?=.*\|)(?=.*-)[ \t|:-]+$/;
const LIST_MARKER = /^( *)(?:([-+*])|\d{1,9}[.)])(?: +|$)/;
const CLOSING_HASHES = /(?<=[ \t])#+$/;
/** A code span, which stays as it is, or else what Prettier respells: escapes, emphasis, link brackets and quotes. */
const INLINE = /(?<![`\\])(`+)([^`]{1,2000})\1(?!`)|\\(?=[!-/:-@[-`{-~])|[_']|(?<=\]\(|\]: )<|>(?=\)| ")/g;

/** Follows the nesting of list items by the column where each one's text starts. */
class Lists {
  readonly #columns: number[] = [];

  /** The line with its markers replaced by their depth and kind. */
  mark(line: string, afterBlank: boolean): string {
    const [marker, indent = '', bullet] = LIST_MARKER.exec(line) ?? [];
    if (marker || afterBlank) {
      const column = marker ? indent.length : line.search(/\S/);
      while ((this.#columns.at(-1) ?? 0) > column) this.#columns.pop();
    }
    if (!marker) return line;
    this.#columns.push(indent.length + 2);
    const rest = line
      .slice(marker.length)
      .replace(/^[-+*] /, '- ')
      .replace(/^\[X\]/, '[x]');
    return `\0${this.#columns.length}${bullet ? '-' : '.'} ${rest}`;
  }
}

/** The words and the structure of Markdown lines that hold no fenced code, without their layout. */
export function proseEssence(lines: readonly string[]): string {
  const lists = new Lists();
  const kept: string[] = [];
  for (const written of lines) {
    const line = written.replaceAll('\t', '    ').replace(QUOTE_MARKS, '').trimEnd();
    const previous = kept.at(-1) ?? '';
    const underline = /^ {0,3}[^\s#\0|<]/.test(previous) && UNDERLINE.exec(line)?.[1];
    if (underline) kept.splice(-1, 1, `${underline.startsWith('=') ? '#' : '##'} ${previous}`, '');
    else if (RULER.test(line)) kept.push('\0---');
    else if (TABLE_RULER.test(line)) kept.push(`\0${line.replace(/[ |]/g, '').replace(/-+/g, '-')}`);
    else if (line.startsWith('#')) kept.push(lists.mark(line.replace(CLOSING_HASHES, ''), true));
    else kept.push(line && lists.mark(line, previous === ''));
  }
  return kept
    .join(' ')
    .replace(INLINE, (match, ticks?: string, code?: string) => {
      if (ticks) return ` \`${code?.replaceAll('\\|', '|').trim()}\` `;
      return match === '_' ? '*' : match === "'" ? '"' : '';
    })
    .replace(/[\s|]+/g, ' ')
    .trim();
}
