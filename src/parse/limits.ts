import { FileError } from '../core/errors.ts';
import { count } from '../core/text.ts';

/** docs/check.md states these. */
export const LIMITS = {
  textBytes: 2 * 2 ** 20,
  binaryBytes: 64 * 2 ** 20,
  nesting: 100,
  delimiterRun: 1000,
  delimiters: 3000,
  aliasExpansion: 1_000_000,
} as const;

const CONTAINER_MARKER = /[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])/y;
const FENCE = /^[ \t]*(`{3,}(?=[^`]*$)|~{3,})/;
const STARTS_BLOCK = /^[ \t]*(?:$|\||#{1,6} )/;
/** An underscore inside a word, as in `snake_case`, opens nothing. */
const DELIMITER_RUN = /\*+|`+|\[+|\]+|<+|(?<![\p{L}\p{N}_])_+|(?<!_)_+(?![\p{L}\p{N}_])/gu;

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
  const indentLevels = markers > 0 ? Math.floor(line.search(/\S/) / 2) : 0;
  return { depth: markers + indentLevels, startsItem: /[^>\s]/.test(line.slice(0, end)), content: line.slice(end) };
}

/**
 * Refuses Markdown that remark would take minutes over. Its time grows with the square of a line's nesting and of a
 * paragraph's delimiters, so the squares are summed: many paragraphs just under the limit are refused too.
 */
export function checkMarkdownLimits(file: string, text: string): void {
  let fence: string | undefined;
  let inParagraph = 0;
  let load = 0;
  for (const [index, line] of text.split('\n').entries()) {
    const refuse = (message: string): never => {
      const range = { line: index + 1, column: 1, endLine: index + 1, endColumn: 1 };
      throw new FileError(file, 'too-complex', message, range);
    };
    const { depth, startsItem, content } = containersOf(line);
    const marker = FENCE.exec(content)?.[1];
    if (fence) {
      if (marker?.startsWith(fence) && content.trim() === marker) fence = undefined;
      continue;
    }
    if (depth > LIMITS.nesting) refuse(`Lists or quotes are nested more than ${LIMITS.nesting} deep.`);
    fence = marker;
    if (startsItem || STARTS_BLOCK.test(content)) {
      load += inParagraph ** 2;
      inParagraph = 0;
    }
    for (const [run] of content.matchAll(DELIMITER_RUN)) {
      if (run.length > LIMITS.delimiterRun)
        refuse(`A run of ${run[0]} is over ${count(LIMITS.delimiterRun, 'character')}.`);
      inParagraph += run.length;
    }
    load += depth ** 2;
    if (load + inParagraph ** 2 > LIMITS.delimiters ** 2) {
      refuse(`The text is denser in * _ \` [ ] < than ${count(LIMITS.delimiters, 'delimiter')} in one paragraph.`);
    }
  }
}
