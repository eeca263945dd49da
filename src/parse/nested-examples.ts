import { findFences } from './fences.ts';
import type { Source } from './source.ts';

/** A fence without a language opens a block if a gap or a colon leads up to it, and text follows at once. */
function opensBlock(lines: readonly string[], index: number): boolean {
  return /^\s*$|:\**\s*$/.test(lines[index - 1] ?? '') && /^\s*[^\s#]/.test(lines[index + 1] ?? '');
}

/**
 * The numbers of the lines in examples of Markdown that hold fences of their own. To a parser the first inner fence
 * ends the example, but its author and a model read on to the one that balances it.
 */
export function nestedExampleLines({ text, lines }: Source): Set<number> {
  const inside = new Set<number>();
  if (!/(?:```|~~~)[ \t]*(?:markdown|md)/.test(text)) return inside;
  let outer = { index: 0, run: '' };
  let depth = 0;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as string;
    const fence = /```|~~~/.test(line) ? findFences([line])[0] : undefined;
    if (!fence || (depth === 0 ? !/^(?:markdown|md)$/.test(fence.language) : fence.run !== outer.run)) continue;
    if (depth === 0) outer = { index, run: fence.run };
    depth += fence.language !== '' || (depth === 1 && opensBlock(lines, index)) ? 1 : -1;
    if (depth === 0) for (let number = outer.index + 1; number <= index; number++) inside.add(number);
  }
  return inside;
}
