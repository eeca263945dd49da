import { FileError } from '../core/errors.ts';
import { count } from '../core/text.ts';
import { findFences } from './fences.ts';

/** docs/check.md states these. */
export const LIMITS = {
  textBytes: 2 * 2 ** 20,
  binaryBytes: 64 * 2 ** 20,
  nesting: 100,
  delimiterRun: 1000,
  delimiters: 3000,
  blocks: 5000,
  aliasExpansion: 1_000_000,
} as const;

const CONTAINER_MARKER = /[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])/y;
const STARTS_BLOCK = /^[ \t]*(?:$|\||#{1,6} )/;
/** What stands under a table's header or under a heading. */
const UNDERLINE = /^[ \t|:]*[-=][-= \t|:]*$/;
/** An underscore inside a word, as in `snake_case`, opens nothing. */
const DELIMITER_RUN = /\*+|`+|\[+|\]+|<+|_(?<![\p{L}\p{N}_]_)_*|_(?<!__)_*(?![\p{L}\p{N}_])/gu;

interface Containers {
  depth: number;
  startsItem: boolean;
  content: string;
}

function containersOf(line: string): Containers {
  let markers = 0;
  let end = 0;
  CONTAINER_MARKER.lastIndex = 0;
  while (markers <= LIMITS.nesting && CONTAINER_MARKER.test(line)) {
    markers++;
    end = CONTAINER_MARKER.lastIndex;
  }
  const indentLevels = markers > 0 ? Math.floor(line.replaceAll('\t', '  ').search(/\S/) / 2) : 0;
  return { depth: markers + indentLevels, startsItem: /[^>\s]/.test(line.slice(0, end)), content: line.slice(end) };
}

/** Counts the lines at which remark goes back over all that it has read. */
class BlockCounter {
  count = 0;
  #depth = 0;
  #followsText = false;

  read({ depth, content }: Containers): void {
    const hasText = content.trim() !== '';
    const isOutdented = depth === 0 && /^\S/.test(content);
    const mayBeLazy = this.#followsText && this.#depth > 0 && isOutdented;
    if (depth > this.#depth || mayBeLazy || (this.#followsText && UNDERLINE.test(content))) this.count++;
    if (depth > 0 || (isOutdented && !mayBeLazy)) this.#depth = depth;
    this.#followsText = hasText;
  }
}

function refuse(file: string, line: number, message: string): never {
  throw new FileError(file, 'too-complex', message, { line, column: 1, endLine: line, endColumn: 1 });
}

const SHALLOW = 40;
/** A line cannot be nested deeper than its markers and their indentation are long. */
const MAY_BE_DEEP = new RegExp(String.raw`^[-+*>\d.) \t]{${SHALLOW}}`, 'm');

/** Whether a text would pass even with all its delimiters in one paragraph, as most would. */
function isFarFromLimits(text: string, lines: number): boolean {
  if (lines > LIMITS.blocks || MAY_BE_DEEP.test(text)) return false;
  const runs = text.match(/[*`[\]<_]+/g) ?? [];
  if (runs.some((run) => run.length > LIMITS.delimiterRun)) return false;
  return runs.join('').length ** 2 + lines * SHALLOW ** 2 <= LIMITS.delimiters ** 2;
}

/**
 * Refuses Markdown that remark would take minutes over. Its time grows with the square of a line's nesting and of a
 * paragraph's delimiters, so the squares are summed: many paragraphs just under the limit are refused too.
 */
export function checkMarkdownLimits(file: string, text: string, lines: readonly string[] = text.split('\n')): void {
  if (isFarFromLimits(text, lines.length)) return;
  const blocks = new BlockCounter();
  const fenceEnds = new Map(findFences(lines).map(({ first, last }) => [first + 1, last + 1]));
  let inParagraph = 0;
  let load = 0;
  for (let number = 1; number <= lines.length; number = (fenceEnds.get(number) ?? number) + 1) {
    const containers = containersOf(lines[number - 1] ?? '');
    const { depth, startsItem, content } = containers;
    if (depth > LIMITS.nesting) refuse(file, number, `Lists or quotes are nested more than ${LIMITS.nesting} deep.`);
    blocks.read(containers);
    if (blocks.count > LIMITS.blocks)
      refuse(file, number, `There are over ${count(LIMITS.blocks, 'list')}, quotes, tables or underlined headings.`);
    if (startsItem || STARTS_BLOCK.test(content)) {
      load += inParagraph ** 2;
      inParagraph = 0;
    }
    for (const run of content.match(DELIMITER_RUN) ?? []) {
      if (run.length > LIMITS.delimiterRun)
        refuse(file, number, `A run of ${run[0]} is over ${count(LIMITS.delimiterRun, 'character')}.`);
      inParagraph += run.length;
    }
    load += depth ** 2;
    if (load + inParagraph ** 2 > LIMITS.delimiters ** 2) {
      const most = count(LIMITS.delimiters, 'delimiter');
      refuse(file, number, `The text is denser in * _ \` [ ] < than ${most} in one paragraph.`);
    }
  }
}
