import { findBlocks, withoutBlocks } from '../../parse/blocks.ts';
import { FENCE_RUN } from '../../parse/fences.ts';
import { Source } from '../../parse/source.ts';
import { defineReader } from '../../project/define.ts';
import { handoffsWrittenIn } from './handoffs.ts';
import prompts from './prompt.kind.ts';
import { type Prompt, readPrompt, SPEC_PATH } from './prompt.ts';

/** The kinds of file that run a pipeline, and so hand prompts to agents. */
export const PIPELINE_KINDS = ['skill', 'slash-command', 'subagent'];
/** What starts the id of a block that holds a runtime prompt: `prompt:noor`. */
export const PROMPT_BLOCK = 'prompt:';

/** Fenced text that opens with "You are …". */
export interface EmbeddedPrompt {
  /** Of its first line of text, and of its closing fence. */
  line: number;
  endLine: number;
  /** The file names of the runtime prompts that its step names. */
  named: string[];
  facts: Prompt;
}

export interface PipelineSkill {
  embedded: EmbeddedPrompt[];
  /** Orders outside those prompts to read a whole spec, each with the spec's path if that follows. */
  orders: { line: number; spec?: string }[];
  /** The handoff notes that its own steps write. */
  handoffsWritten: string[];
}

interface Stretch {
  /** Indexes of the two fence lines. */
  first: number;
  last: number;
}

const FENCE = new RegExp(String.raw`^[ \t]*(${FENCE_RUN})[ \t]*(\S?)`);
const PROMPT_FILE = /[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,99}-runtime\.md/gu;
const WHOLE = /\b(?:read|load) (?:all of|the (?:full|complete|entire|whole))\b|\bin (?:full|its entirety)\b/i;
const ROLE_LINE = /^[\s*_]*you(?:\s+are|['’]re)\s/i;

/**
 * Fences as a model reads them. Authors put ```` ```markdown ```` inside a fence of the same length, which Markdown
 * would end at the inner one's close.
 */
function fencedStretches(lines: readonly string[]): Stretch[] {
  const stretches: Stretch[] = [];
  let open: { first: number; run: string; depth: number } | undefined;
  for (let index = 0; index < lines.length; index++) {
    const { 1: run, 2: language } = FENCE.exec(lines[index] ?? '') ?? [];
    if (!run) continue;
    if (!open) open = { first: index, run, depth: 1 };
    else if (run.startsWith(open.run)) open.depth += language ? 1 : -1;
    if (open.depth > 0) continue;
    stretches.push({ first: open.first, last: index });
    open = undefined;
  }
  return stretches;
}

/** The prompt files that are named under the fence's own heading, and on the way to it from the headings above. */
function namedFor(prose: readonly string[], { first, last }: Stretch): string[] {
  const depthOf = (line: string): number => /^ {0,3}(#{1,6})\s/.exec(line)?.[1]?.length ?? 0;
  const end = prose.findIndex((line, index) => index > last && depthOf(line) > 0);
  let text = prose.slice(last, end < 0 ? undefined : end).join('\n');
  let depth = 7;
  for (let index = first; index >= 0; index--) {
    const line = prose[index] ?? '';
    text = `${line}\n${text}`;
    if (depthOf(line) === 0) continue;
    const named = depthOf(line) < depth ? text.match(PROMPT_FILE) : null;
    if (named) return [...new Set(named)];
    depth = Math.min(depth, depthOf(line));
    text = '';
  }
  return [...new Set(depth === 7 ? text.match(PROMPT_FILE) : [])];
}

/** The text as a prompt file of its own, in which each line keeps its number. */
function readAt(path: string, lines: readonly string[], { first, last }: Stretch): Prompt {
  const margin = new RegExp(`^[ \\t]{0,${lines[first]?.search(/\S/)}}`);
  const inside = lines.slice(first + 1, last).map((line) => line.replace(margin, ''));
  return readPrompt(new Source(path, '\n'.repeat(first + 1) + inside.join('\n')));
}

function readPipelineSkill({ path, text }: Source): PipelineSkill {
  const lines = withoutBlocks(text).split('\n');
  const stretches = fencedStretches(lines);
  const prose = [...lines];
  for (const { first, last } of stretches) prose.fill('', first, last + 1);
  // What stays is the skill's own text, with the content of other fences as prose.
  const own = lines.map((line) => (FENCE.test(line) ? '' : line));
  const embedded = stretches.flatMap((stretch): EmbeddedPrompt[] => {
    const opening = lines.slice(stretch.first + 1, stretch.last).filter((line) => line.trim());
    if (!opening.slice(0, 2).some((line) => ROLE_LINE.test(line))) return [];
    const facts = readAt(path, lines, stretch);
    if (facts.roleLine === undefined) return [];
    own.fill('', stretch.first, stretch.last + 1);
    return [{ line: facts.opening.line, endLine: stretch.last + 1, named: namedFor(prose, stretch), facts }];
  });
  const mayOrder = own.some((line) => line.includes('AGENT_'));
  const steps = mayOrder ? readPrompt(new Source(path, own.join('\n'))) : undefined;
  const readWhole = (steps?.specReferences ?? [])
    .filter(({ always, range }) => always && WHOLE.test(own[range.line - 1] ?? ''))
    .map(({ range }) => range);
  const orders = [...(steps?.ordersToReadSpec ?? []), ...readWhole];
  return {
    embedded,
    orders: orders.map(({ line }) => ({
      line,
      spec: own
        .slice(line - 1, line + 1)
        .join('\n')
        .match(SPEC_PATH)?.[0],
    })),
    handoffsWritten: handoffsWrittenIn(own),
  };
}

/** It runs on request, so that a project without runtime prompts pays nothing. */
export default defineReader<PipelineSkill>({
  id: 'embedded-prompts',
  expectedIn({ candidates }) {
    const filesOf = (ids: readonly string[]): string[] =>
      [...candidates].filter(([, kinds]) => kinds.some(({ id }) => ids.includes(id))).map(([path]) => path);
    return filesOf([prompts.id]).length > 0
      ? filesOf(PIPELINE_KINDS).filter((path) => path.endsWith('.md') && !path.includes('.blueprint/'))
      : [];
  },
  extract: (source) => source.derive(readPipelineSkill),
});

/** The slugs of the prompt blocks in a file, with the lines of their markers. */
export function promptBlocksIn(text: string): { id: string; slug: string; line: number }[] {
  return findBlocks(text)
    .blocks.filter(({ id }) => id.startsWith(PROMPT_BLOCK))
    .map(({ id, line }) => ({ id, line, slug: id.slice(PROMPT_BLOCK.length) }));
}
