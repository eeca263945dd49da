import { posix } from 'node:path';
import instructions from '../../agent-files/instructions/instructions.kind.ts';
import { groupBy, remembered } from '../../core/collections.ts';
import type { Report } from '../../core/finding.ts';
import type { History, Removal } from '../../core/history.ts';
import { below, folderOf, foldersDownTo, joined, nameOf } from '../../core/paths.ts';
import { place } from '../../core/range.ts';
import { isGitIgnored } from '../../parse/gitignore.ts';
import { isInSubmodule } from '../../parse/gitmodules.ts';
import type { Project } from '../../project/project.ts';
import { defineRule } from '../define.ts';
import { basesOf, type Cited, describeRemoval, referencesOf, withOrigins } from './shared/references.ts';

/** A path as it reads from one folder. */
interface Reading {
  base: string;
  path: string;
}

/** Every file and folder. */
function allPaths(project: Project): Set<string> {
  const folders = [...new Set(project.files.map(folderOf))].flatMap(foldersDownTo);
  return new Set(project.files.concat(folders));
}

const pathsByName = (project: Project): Map<string, string[]> => groupBy(project.derive(allPaths), nameOf);
const knownPackages = (): Map<string, string[]> => new Map();

/** The folder of a package from which `utils/ai/a.ts` is written, if only one has a `utils/ai`. */
function packageFor(project: Project, path: string): string[] {
  const folder = folderOf(path);
  return remembered(project.derive(knownPackages), folder, () => {
    const namesakes = project.derive(pathsByName).get(nameOf(folder)) ?? [];
    const [only, rival] = namesakes.filter((each) => each.endsWith(`/${folder}`));
    return only && !rival ? [only.slice(0, -folder.length - 1)] : [];
  });
}

/** A skill, command or subagent outside every runtime's folder is the project's product. */
function isShipped(project: Project, file: string): boolean {
  return (
    !/(?:^|\/)\./.test(file) &&
    /(?:^|\/)(?:skills|commands|agents)\//.test(file) &&
    !project.kindsOf(file).includes(instructions)
  );
}

/** Where a path may have led, likeliest first. None if it leads somewhere now. */
function readingsOf(project: Project, file: string, name: string): Reading[] {
  const normal = joined('', name);
  const existing = project.derive(allPaths);
  // An agent finds a bare name wherever it has gone.
  if (!normal.includes('/') && !name.startsWith('./') && project.derive(pathsByName).has(normal)) return [];
  // Most paths lead somewhere from the root.
  if (existing.has(normal)) return [];
  // What a plugin says of a folder such as `docs/plans/` is about the project that it is installed in.
  if (!/\/.*\.\w+$/.test(name) && isShipped(project, file)) return [];
  const readings = [...basesOf(file), ...packageFor(project, normal)]
    .map((base) => ({ base, path: joined(base, normal) }))
    .filter(({ path }) => path !== '' && !/^\.\.(?:\/|$)/.test(path));
  if (readings.some(({ path }) => existing.has(path))) return [];
  // The skill rules answer for the files that a skill bundles.
  const isBundled = ({ base }: Reading): boolean =>
    nameOf(file) === 'SKILL.md' && base === folderOf(file) && name.startsWith('references/');
  return readings.filter((reading) => !isBundled(reading));
}

/** It is there through a link or in a submodule, or is made on each machine. */
function mayExist({ workspace }: Project, { path }: Reading): boolean {
  return (
    workspace.entry(path) !== undefined ||
    isInSubmodule(workspace, path) ||
    isGitIgnored(workspace, path) ||
    isGitIgnored(workspace, `${path}/`)
  );
}

/** Dating the lines of more files than this reads the whole log anyway. */
const FEW_FILES = 8;

type Absent = Cited & { readings: Reading[] };

/** The last steps of the paths that some commit had and that are gone. */
function namesOfGone(project: Project, history: History): Set<string> {
  const existing = project.derive(allPaths);
  return new Set(
    history
      .everyPath()
      .filter((path) => !existing.has(path))
      .map(nameOf),
  );
}

/** Most absent paths never existed, and past a few files the log tells that for far less than dating their lines costs. */
function absentPaths(project: Project, history: History): Absent[] {
  const files = new Set<string>();
  let gone: Set<string> | undefined;
  const absent = referencesOf(project, ({ type, name }, file) => {
    if (type !== 'path' || (gone && !gone.has(nameOf(name.replace(/(?:\/\.?)+$/, ''))))) return undefined;
    const readings = readingsOf(project, file, name);
    if (readings.length === 0) return undefined;
    if (files.add(file).size > FEW_FILES) gone ??= namesOfGone(project, history);
    return { readings };
  });
  if (!gone) return absent;
  const removals = history.removalsOf([...new Set(absent.flatMap(({ readings }) => readings.map(({ path }) => path)))]);
  return absent.filter(({ readings }) => readings.some(({ path }) => removals.has(path)));
}

/** The subject of a commit that takes files out of git, and leaves them on each developer's disk. */
const UNTRACKS = /\b(?:stop(?:ped|s)? tracking|untrack\w{0,3}|from (?:git )?tracking|from version control)\b/i;

/** The new path, in the manner of the old one. */
function spell(now: string, { base }: Reading, written: string): string {
  const path = written.startsWith('../') ? posix.relative(`/${base}`, `/${now}`) : (below(base, now) ?? now);
  return `${written.startsWith('./') ? './' : ''}${path}${written.endsWith('/') ? '/' : ''}`;
}

function report({ file, range, name }: Cited, reading: Reading, removal: Removal, history: History): Report {
  const now = history.renamedTo(reading.path);
  const text = now && spell(now, reading, name);
  return {
    at: place(file, range),
    message: `${reading.path} was ${now ? `moved to ${now}` : 'removed'} ${describeRemoval(removal)}, so an agent that is sent there finds nothing.`,
    hint: text ? `Write ${text}.` : 'Name what took its place, or remove the mention.',
    // In text, a path ends at a space.
    fix: text && !/[\s`|]/.test(text) ? [{ range, text }] : undefined,
    cause: reading.path,
  };
}

export default defineRule({
  id: 'stale/path',
  severity: 'warning',
  fixable: true,
  needs: ['history'],
  summary: 'An instruction names a file or folder that existed when the line was written, and is gone.',
  explanation:
    'An agent searches for it, or makes it anew in the old place. Most absent paths in instructions are examples or ' +
    'outputs, so a path is reported only if git shows that it was there in the commit that wrote the line. Paths that ' +
    'git ignores, files that the line says to create, drawn folder trees and lines that speak of a removal are left ' +
    'alone. The fix follows a rename that git has seen.',
  *check({ project, history }) {
    const questions = withOrigins(project, history, absentPaths(project, history)).flatMap((cited) =>
      cited.readings.map((reading) => ({ cited, reading, commit: cited.written, file: reading.path })),
    );
    const existed = history.existed(questions);
    const stale = [
      ...groupBy(
        questions.filter((_, index) => existed[index]),
        ({ cited }) => cited,
      ).values(),
    ]
      .flatMap((answers) => answers.slice(0, 1))
      .filter(({ cited }) => !cited.readings.some((reading) => mayExist(project, reading)));
    const removals = history.removalsOf(stale.map(({ file }) => file));
    for (const { cited, reading } of stale) {
      const removal = removals.get(reading.path);
      if (removal && !UNTRACKS.test(removal.commit?.subject ?? '')) yield report(cited, reading, removal, history);
    }
  },
});
