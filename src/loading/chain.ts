import instructionsKind from '../agent-files/instructions/instructions.kind.ts';
import outlineReader from '../agent-files/instructions/outline.reader.ts';
import { below, foldersDownTo, joined } from '../core/paths.ts';
import type { Project } from '../project/project.ts';
import type { Runtime } from '../runtimes/define.ts';
import { instructionSettings } from './instruction-settings.ts';

/** An instruction file that a runtime finds on its way from the root to a folder. */
export interface ChainFile {
  file: string;
  /** The folder that it governs. */
  folder: string;
  /** The file that is read in its place. */
  displacedBy?: string;
  /** The settings file that leaves it out. */
  excludedBy?: string;
  /** Set if the chain's byte limit ends in or before it. `line` is the first that does not arrive whole. */
  cut?: { keptBytes: number; lostBytes: number; line: number };
}

export function isFile(project: Project, path: string): boolean {
  return project.workspace.entry(path)?.type === 'file';
}

/** Whether a session that starts in `start` looks in `folder` before it reads any file. */
export function isOnWayTo(start: string, folder: string): boolean {
  return below(folder, `${start}/`) !== undefined;
}

/** Returns a file's text without its frontmatter and its block-level comments. */
export function withoutComments(project: Project, file: string): string {
  const text = project.text(file) ?? '';
  const comments = /^---|<!--/.test(text) ? (project.facts(outlineReader, file)?.comments ?? []) : [];
  return comments.reduceRight((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), text);
}

/** Decoding is the slow part, and a visible ASCII character settles it. */
function hasText(bytes: Buffer): boolean {
  return bytes.some((byte) => byte > 32 && byte < 128) || bytes.toString().trim() !== '';
}

function applyLimit(project: Project, chain: readonly ChainFile[], maxBytes: number): void {
  let remaining = Math.max(maxBytes, 0);
  for (const link of chain) {
    const text = project.raw(link.file) ?? '';
    if (link.displacedBy || text.trim() === '') continue;
    const bytes = Buffer.from(text);
    if (hasText(bytes.subarray(remaining))) {
      const line = bytes.toString('latin1', 0, remaining).split('\n').length;
      link.cut = { keptBytes: remaining, lostBytes: bytes.length - remaining, line };
    }
    remaining = Math.max(remaining - bytes.length, 0);
  }
}

/** The root's instruction files that are in another letter case, by their proper names. */
function miscasedFiles(project: Project): Map<string | undefined, string> {
  return new Map(project.all(instructionsKind).map(({ path, facts }) => [facts.properName, path]));
}

/** Returns the files in a folder that have one of the names, with the place of that name in the list. */
function filesIn(
  project: Project,
  { instructions }: Runtime,
  folder: string,
  names: readonly string[],
): { file: string; rank: number }[] {
  return names.flatMap((name, rank) => {
    const path = joined(folder, name);
    const file = isFile(project, path) ? path : instructions.ignoresCase && project.derive(miscasedFiles).get(path);
    return file ? [{ file, rank }] : [];
  });
}

/**
 * Returns the instruction files from the root down to `folder`, with those that are passed over, for a session that
 * starts in `start` and then reads a file in `folder`.
 */
export function instructionChain(project: Project, runtime: Runtime, folder: string, start = folder): ChainFile[] {
  const { files, nested, maxBytes, excludedBy } = instructionSettings(project, runtime, start);
  const { firstOnly, fallback, onlyAtStart, startIsRoot } = runtime.instructions;
  const levels = foldersDownTo(onlyAtStart ? start : folder).map((each) => {
    const isRoot = each === '' || (startIsRoot && each === start);
    return { folder: each, own: filesIn(project, runtime, each, isRoot ? files : nested) };
  });
  const atStart = levels.flatMap((level) => (isOnWayTo(start, level.folder) ? level.own : []));
  const [firstName] = atStart.toSorted((a, b) => a.rank - b.rank);
  const hidesFallback = ({ file }: { file: string }): boolean =>
    !excludedBy(file) && withoutComments(project, file).trim() !== '';

  const chain = levels.flatMap(({ folder: each, own }): ChainFile[] => {
    const first = firstOnly === 'name' && isOnWayTo(start, each) ? firstName : own[0];
    const displacing = (rank: number): string | undefined =>
      firstOnly && first?.rank !== rank ? first?.file : undefined;
    const spare = filesIn(project, runtime, each, fallback ?? []);
    const hiding = spare.length > 0 ? (own.find(hidesFallback) ?? atStart.findLast(hidesFallback)) : undefined;
    return [
      ...own.map(({ file, rank }) => ({ file, displacedBy: displacing(rank) })),
      ...spare.map(({ file }) => ({ file, displacedBy: hiding?.file })),
    ].map((link) => ({ ...link, folder: each, excludedBy: excludedBy(link.file) }));
  });
  if (maxBytes !== undefined) applyLimit(project, chain, maxBytes);
  // The root reaches `.claude/CLAUDE.md` before the folder `.claude` does.
  return chain.filter((link, index) => chain.findIndex(({ file }) => file === link.file) === index);
}
