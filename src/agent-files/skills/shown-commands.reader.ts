import type { Range } from '../../core/range.ts';
import { findFences } from '../../parse/fences.ts';
import { defineReader } from '../../project/define.ts';

/** Text that Claude Code runs when a skill is invoked, and that stands where an example would. */
export interface ShownCommand {
  range: Range;
  /** `span-end`: the "!" only ends a code span, as in `hold !`. */
  within: 'code-span' | 'example' | 'span-end';
}

/** An exclamation mark after white space, then a backtick. */
const BANG = /(?<=^|\s)!`/g;
const CODE_SPAN = /(?<!`)(`+)(?!`)(.{1,500}?)(?<!`)\1(?!`)/g;
const EXAMPLE_LANGUAGE = /^(?:markdown|md|mdx|yaml)$/;

function inProse(line: string, index: number): ShownCommand['within'] | undefined {
  for (const { 0: span, 1: ticks = '', index: start } of line.matchAll(CODE_SPAN)) {
    if (index < start || index >= start + span.length) continue;
    const isLast = index + 1 + ticks.length === start + span.length;
    if (isLast) return ticks.length === 1 && line.includes('`', index + 2) ? 'span-end' : undefined;
    return /^!`[^`]+`/.test(line.slice(index)) ? 'code-span' : undefined;
  }
  return undefined;
}

export default defineReader<ShownCommand[]>({
  id: 'shown-commands',
  kinds: ['skill', 'slash-command'],
  extract(source) {
    if (!source.text.includes('!`') || !/\s!`/.test(source.text)) return undefined;
    const { lines } = source;
    const languages = new Map<number, string>();
    for (const { first, last, language } of findFences(lines))
      for (let index = first; index <= last; index++) languages.set(index, language);
    const firstBodyLine = lines.length - source.body().split('\n').length;
    return lines.flatMap((text, number) =>
      [...(number < firstBodyLine ? [] : text.matchAll(BANG))].slice(0, 10).flatMap(({ index }): ShownCommand[] => {
        const language = languages.get(number);
        const isExample = EXAMPLE_LANGUAGE.test(language ?? '') && /^!`[^`]+`/.test(text.slice(index));
        const within = language === undefined ? inProse(text, index) : isExample && 'example';
        const range = { line: number + 1, column: index + 1, endLine: number + 1, endColumn: index + 3 };
        return within ? [{ range, within }] : [];
      }),
    );
  },
});
