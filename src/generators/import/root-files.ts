import { posix } from 'node:path';
import instructions from '../../artifacts/instructions/instructions.kind.ts';
import { groupBy } from '../../core/collections.ts';
import { listed } from '../../core/text.ts';
import { findBlocks } from '../../parse/blocks.ts';
import { openFence } from '../../parse/fences.ts';
import { Source } from '../../parse/source.ts';
import type { RuntimeId } from '../../runtimes/define.ts';
import { RUNTIMES } from '../../runtimes/index.ts';
import { findCopies, generatorLines, linesOf, without } from './copies.ts';
import type { FoundSource, ImportContext, Skipped } from './define.ts';
import { foreignBlocks } from './foreign-blocks.ts';
import { alwaysOnParts } from './found-rule.ts';
import { trimBlankLines } from './original.ts';
import { isFromTool, reaches, type Twins } from './twins.ts';

/** An instruction file, and the targets whose block will be in it. */
interface RootFile {
  path: string;
  runtimes: RuntimeId[];
  raw: string;
}

export interface Cut {
  path: string;
  /** What is left of the file. */
  content: string;
  /** The targets that must be rendered for the text to come back. */
  runtimes: RuntimeId[];
  reason: 'moved' | 'generated';
}

interface Options {
  move: boolean;
  /** Whether `--from` takes in a runtime's own files. */
  isAsked(runtime: RuntimeId): boolean;
  isIgnored(path: string): boolean;
}

/** `@AGENTS.md` joins two root files; as a rule it would end up in the very file that it names. */
const IMPORT_OF_ROOT_FILE = /^@(\.\.?\/)?(AGENTS|CLAUDE|GEMINI|ORCHESTRA)\.md\s*$/;

/** Each once, however many names link to it. */
function rootFiles({ project, base }: ImportContext): RootFile[] {
  const files = new Map<string, RootFile>();
  for (const {
    id,
    instructions: { main },
  } of RUNTIMES) {
    for (const name of !main ? [] : id === 'claude' ? [main, `.claude/${main}`] : [main]) {
      const path = project.workspace.realPath(base + name) ?? '';
      const raw = project.raw(base + name);
      if (raw === undefined || `/${path}`.includes('/.agentgen/')) continue;
      files.set(path, { path, raw, runtimes: [...(files.get(path)?.runtimes ?? []), id] });
    }
  }
  return [...files.values()];
}

/** The lines that are not prose: frontmatter, our blocks, other tools' blocks and imports of root files. */
function closedLines(source: Source): Set<number> {
  const { lines } = source;
  const bodyStart = source.text.length - source.body().length;
  return new Set([
    ...(bodyStart > 0 ? linesOf({ first: 0, last: source.index.lineAt(bodyStart - 1) - 1 }) : []),
    ...findBlocks(source.text).blocks.flatMap(({ line, endLine }) => linesOf({ first: line - 1, last: endLine - 1 })),
    ...foreignBlocks(lines).flatMap(linesOf),
    ...lines.flatMap((line, index) => (IMPORT_OF_ROOT_FILE.test(line) ? index : [])),
  ]);
}

function cutLines(raw: string, cut: ReadonlySet<number>): string {
  const bom = raw.startsWith('\uFEFF') ? '\uFEFF' : '';
  const kept = without(raw.slice(bom.length).split(/(?<=\n|\r(?!\n))/), cut).join('');
  return kept && bom + kept;
}

function proseRule({ path, runtimes }: RootFile, body: string): FoundSource {
  const name = posix.basename(path).toLowerCase().replace('.', '-');
  return { kind: 'rule', name, original: path, ...alwaysOnParts(body), targets: runtimes, header: [], notes: [] };
}

/** The file has the rule's text in its prose, which stays, so the block must not say it again. */
function leaveOut(twins: Twins, { path, runtimes }: RootFile): void {
  twins.targets = RUNTIMES.map(({ id }) => id).filter((id) => reaches(twins, id) && !runtimes.includes(id));
  twins.notes.push(`${path} says the same already, so "targets" leaves out ${listed(runtimes)}.`);
}

/** One rule for each distinct text. Where the files differ, each text stays with its own runtimes. */
function proseTwins(prose: readonly FoundSource[]): Twins[] {
  const byBody = [...groupBy(prose, ({ body }) => body).values()];
  return byBody.map((members) => ({
    lead: members[0] as FoundSource,
    exists: false,
    members,
    targets: byBody.length > 1 ? members.flatMap(({ targets }) => targets ?? []) : undefined,
    notes: byBody.length > 1 ? ['The root files differ, so "targets" keeps their texts apart.'] : [],
  }));
}

/**
 * Sees to it that no root file says a rule twice once its block is rendered. What another generator copied there is
 * cut out; the user's own prose is cut out and becomes a rule only with `move`.
 */
export function settleRootFiles(
  context: ImportContext,
  all: readonly Twins[],
  { move, isAsked, isIgnored }: Options,
): { cuts: Cut[]; prose: Twins[]; skipped: Skipped[]; staying: string[] } {
  const [cuts, prose, skipped, staying]: [Cut[], FoundSource[], Skipped[], string[]] = [[], [], [], []];
  for (const file of rootFiles(context)) {
    const { path, raw, runtimes } = file;
    const source = new Source(path, raw);
    const { lines } = source;
    // Such a file is a link that git could not make.
    if (context.project.facts(instructions, path)?.onlyPath?.endsWith('.md')) continue;
    const fault = findBlocks(raw).problem?.message ?? (openFence(lines) && 'A code fence in it is never closed.');
    if (fault) {
      if (move) skipped.push({ kind: 'skipped', original: path, reason: fault });
      continue;
    }
    const moves = move && runtimes.some(isAsked) && !isIgnored(path);
    const closed = closedLines(source);
    const added = all.some(isFromTool) ? generatorLines(lines).filter((index) => !closed.has(index)) : [];
    const rules = all
      .filter((twins) => twins.lead.kind === 'rule' && (isFromTool(twins) || twins.lead.scope === 'always'))
      .filter((twins) => runtimes.some((id) => reaches(twins, id)))
      .map((twins) => ({ body: twins.lead.body, twins }));
    const cut = new Set(added);
    for (const { rule, ...copy } of findCopies(lines, rules, new Set([...closed, ...added]))) {
      if (moves || isFromTool(rule.twins)) for (const index of linesOf(copy)) cut.add(index);
      else if (!rule.twins.exists && runtimes.some((id) => reaches(rule.twins, id))) leaveOut(rule.twins, file);
    }
    const body = trimBlankLines(without(lines, new Set([...closed, ...cut])).join('\n'));
    if (body && moves) {
      prose.push(proseRule(file, body));
      for (const index of lines.keys()) if (!closed.has(index) && lines[index]?.trim()) cut.add(index);
    } else if (body && !isIgnored(path)) staying.push(path);
    if (cut.size > 0) cuts.push({ path, content: cutLines(raw, cut), runtimes, reason: moves ? 'moved' : 'generated' });
  }
  return { cuts, prose: proseTwins(prose), skipped, staying };
}
