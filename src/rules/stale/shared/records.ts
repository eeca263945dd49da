import { matchesOf } from '../../../core/text.ts';
import { findFences } from '../../../parse/fences.ts';
import type { Reader } from '../../../project/define.ts';

const HEADING = /^(#{1,6}) +(.*)/;
const LOG_HEADING =
  /^\P{L}*(?:change ?log|(?:version|revision|change|migration|update) history|recent (?:changes|updates)|session (?:log|history)|更新日志|変更履歴|변경 이력)/iu;
/** The blocks that BMAD and OpenSpec keep in an instruction file, and write anew at each update. */
const BLOCK_START = /^<!-- (?:BEGIN: BMAD-AGENTS\S*|OPENSPEC:START) -->/;
const BLOCK_END = /^<!-- (?:END: BMAD-AGENTS\S*|OPENSPEC:END) -->/;
const TICKED = /^\s*[-*+] \[[xX]\]/;
/** Captures the names without extension in "`ui/gate.js` → `gate.ts`". */
const ARROW = /([\w-]{1,100})\.\w{1,10}`? ?(?:→|-{1,2}>|=>) ?`?(?:[\w./-]{0,200}\/)?([\w-]{1,100})\.\w/g;

const tellsOfMove = (line: string): boolean =>
  /\.\w+`? ?(?:→|-{1,2}>|=>)/.test(line) && matchesOf(ARROW, line).some(([, from, to]) => from === to);

/**
 * The numbers of the lines that send an agent nowhere: logs of what was done, samples of a Markdown document, and
 * text that an installer keeps.
 */
function recordLines(lines: readonly string[]): number[] {
  const records: number[] = [];
  const fences = findFences(lines).reverse();
  let logDepth: number | undefined;
  let isInstalled = false;
  lines.forEach((line, index) => {
    if ((fences.at(-1)?.last ?? index) < index) fences.pop();
    const fence = (fences.at(-1)?.first ?? index) < index ? fences.at(-1) : undefined;
    const { 1: marks, 2: title = '' } = (!fence && HEADING.exec(line)) || [];
    if (marks && marks.length <= (logDepth ?? 6)) logDepth = LOG_HEADING.test(title) ? marks.length : undefined;
    isInstalled = isInstalled ? !BLOCK_END.test(line) : BLOCK_START.test(line);
    const isSample = fence?.language === 'markdown' || fence?.language === 'md';
    if (logDepth || isInstalled || isSample || TICKED.test(line) || tellsOfMove(line)) records.push(index + 1);
  });
  return records;
}

export const recordsReader: Reader<number[]> = { id: 'record-lines', extract: ({ lines }) => recordLines(lines) };
