import { normalise } from '../core/text.ts';
import { findFences } from './fences.ts';

/** Generated text in a user's file. The lines are those of its markers, from 1. */
export interface Block {
  id: string;
  line: number;
  endLine: number;
}

export interface Blocks {
  blocks: Block[];
  /** The first marker that does not pair up. Blocks after it are not listed. */
  problem?: { line: number; message: string };
}

const MARKER = /^ {0,3}<!-- agentgen:(start|end) (\S+) -->[ \t]*$/;

export function marker(edge: 'start' | 'end', id: string): string {
  return `<!-- agentgen:${edge} ${id} -->`;
}

/** A marker counts only as a whole line outside code. Takes text with any line endings and needs no tree. */
export function findBlocks(text: string): Blocks {
  const blocks: Block[] = [];
  if (!text.includes('<!-- agentgen:')) return { blocks };
  const lines = normalise(text).split('\n');
  const fences = new Map(findFences(lines).map((fence) => [fence.first, fence]));
  const fail = (line: number, message: string): Blocks => ({ blocks, problem: { line, message } });
  const seen = new Set<string>();
  let open: Omit<Block, 'endLine'> | undefined;
  for (let line = 1; line <= lines.length; line++) {
    const fence = fences.get(line - 1);
    if (fence?.end === 'open' && lines.slice(line).some((each) => MARKER.test(each)))
      return fail(line, 'This code fence is never closed, so it hides the markers below it.');
    if (fence) line = fence.last + 1;
    const [, edge, id] = (!fence && MARKER.exec(lines[line - 1] ?? '')) || [];
    if (!id) continue;
    if (open && (edge === 'start' || id !== open.id)) break;
    if (open) {
      blocks.push({ ...open, endLine: line });
      open = undefined;
    } else if (edge === 'end') return fail(line, `The block "${id}" ends here but has no start marker.`);
    else if (seen.has(id)) return fail(line, `The block "${id}" starts here for the second time.`);
    else open = { id, line };
    seen.add(id);
  }
  return open ? fail(open.line, `The block "${open.id}" starts here but has no end marker.`) : { blocks };
}

/** The user's own text: our blocks, markers included, become empty lines, so every other line keeps its number. */
export function withoutBlocks(text: string): string {
  const { blocks } = findBlocks(text);
  if (blocks.length === 0) return text;
  const lines = normalise(text).split('\n');
  for (const { line, endLine } of blocks) lines.fill('', line - 1, endLine);
  return lines.join('\n');
}
