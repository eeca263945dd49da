import { remembered } from '../../core/collections.ts';
import type { Loaded } from './define.ts';

/** Lines of `file` that an earlier file already brought. */
export interface Repeat {
  file: string;
  firstIn: string;
  lines: number;
  text: string;
}

/** Shorter lines, such as headings and fences, recur by chance. */
const MIN_LINE = 24;

export function repeatsIn(loaded: readonly Loaded[]): Repeat[] {
  const firstIn = new Map<string, string>();
  return loaded.flatMap(({ file, text }) => {
    const repeats = new Map<string, Repeat>();
    for (const written of text.split('\n')) {
      const line = written.trim();
      if (line.length < MIN_LINE || !/\p{L}/u.test(line) || line.startsWith('<!--')) continue;
      const first = remembered(firstIn, line, () => file);
      if (first === file) continue;
      const repeat = remembered(repeats, first, () => ({ file, firstIn: first, lines: 0, text: '' }));
      repeat.lines++;
      repeat.text += `${line}\n`;
    }
    return [...repeats.values()];
  });
}
