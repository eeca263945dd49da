import { posix } from 'node:path';
import ignore from 'ignore';
import { groupBy, remembered } from '../../../core/collections.ts';
import { isNormal } from '../../../core/paths.ts';
import { nearest } from '../../../core/suggest.ts';
import { gitignoreText, isGitIgnored } from '../../../parse/gitignore.ts';
import { isInSubmodule } from '../../../parse/gitmodules.ts';
import { namesakes } from '../../../project/names.ts';
import type { Project } from '../../../project/project.ts';
import { featureOf } from '../../dialects/features.ts';
import { isMarkdown } from '../../outline/document.ts';
import { wordsOf } from '../../outline/words.ts';
import type { Doubt } from '../doubts.ts';

/** Where a path leads: to a file, provably nowhere, or nowhere that can be judged. */
export type FileSearch = { file: string; inexact?: boolean } | 'missing' | { doubt: Doubt };

export function fileOf(search: FileSearch): string | undefined {
  return typeof search === 'object' && 'file' in search ? search.file : undefined;
}

/** Installed rather than committed, so that their absence from a checkout says nothing. */
const INSTALLED = /^(?:.*?\/)?(?:node_modules|\.git|\.bmad[\w-]*|_bmad|\.specify|\.business_context)(?=\/)/;
/** What Claude Code keeps for one user, outside the repository or ignored by that user's own settings. */
const PRIVATE_NOTES = /^(?:MEMORY|CLAUDE\.local)\.md$/;
const TEMPLATE = /(?:^|\/)templates?\//i;

const fileSet = (project: Project): Set<string> => new Set(project.files);
const byLowerCase = (project: Project): Map<string, string[]> => groupBy(project.files, (file) => file.toLowerCase());
const byFolder = (project: Project): Map<string, string[]> => groupBy(project.files, posix.dirname);
const gitignore = (project: Project): ignore.Ignore => ignore().add(gitignoreText(project.workspace));

function inside(folder: string, path: string): string | undefined {
  const whole = folder === '.' ? path : `${folder}/${path}`;
  if (isNormal(whole)) return whole;
  const joined = posix.join(folder, path.replace(/^\/+/, './')).replace(/(?<=.)\/$/, '');
  return /^\.\.(?:\/|$)/.test(joined) ? undefined : joined;
}

function inOtherCase(project: Project, path: string): string | undefined {
  return project.derive(byLowerCase).get(path.toLowerCase())?.[0];
}

/** Letter case counts on every machine, as it does on GitHub. */
function exists(project: Project, path: string): boolean {
  if (project.derive(fileSet).has(path)) return true;
  return inOtherCase(project, path) === undefined && project.workspace.entry(path) !== undefined;
}

/** The patterns that documents were committed in spite of, such as a `docs/` that came after them. */
function overriddenPatterns(project: Project): Set<string | undefined> {
  const documents = project.files.filter((file) => isMarkdown(file) && ignore.isPathValid(file));
  return new Set(documents.map((file) => ignoringPattern(project, file)));
}

function ignoringPattern(project: Project, path: string): string | undefined {
  const { ignored, rule } = project.derive(gitignore).test(path);
  return ignored ? rule?.pattern : undefined;
}

/** A file that git ignores is made or fetched on each machine. */
function mayBeAbsent(project: Project, path: string): boolean {
  const installed = INSTALLED.exec(path)?.[0];
  const isUninstalled = installed !== undefined && !project.files.some((file) => file.startsWith(`${installed}/`));
  const isIgnored = (each: string): boolean => {
    if (!ignore.isPathValid(each) || !isGitIgnored(project.workspace, each)) return false;
    const pattern = ignoringPattern(project, each);
    return pattern === undefined || !(isMarkdown(path) && project.derive(overriddenPatterns).has(pattern));
  };
  const isElsewhere = PRIVATE_NOTES.test(path) || isInSubmodule(project.workspace, path);
  return (
    isUninstalled ||
    isElsewhere ||
    isIgnored(path) ||
    isIgnored(`${path}/`) ||
    project.workspace.realPath(path) === undefined
  );
}

/** `/workspaces/app/docs/a.md` was written inside a container: its tail is the path. */
function absolute(project: Project, path: string): FileSearch {
  const steps = path.split('/').filter((step) => step !== '' && step !== '..');
  const tails = steps.map((_, index) => steps.slice(index).join('/'));
  const file = tails.find((tail) => exists(project, tail));
  if (file) return { file };
  const isOurs = (tail: string): boolean =>
    tail.includes('/') ? exists(project, posix.dirname(tail)) : steps.length === 1 && isMarkdown(tail);
  return tails.some((tail) => isOurs(tail) && !mayBeAbsent(project, tail)) ? 'missing' : { doubt: 'outside-project' };
}

/** The folders above a file, nearest first. A project may sit anywhere in a repository. */
function ancestors(file: string): string[] {
  const folder = posix.dirname(file);
  return folder === '.' ? ['.'] : [folder, ...ancestors(folder)];
}

export function followLink(project: Project, from: string, path: string): FileSearch {
  if (path.startsWith('/')) return absolute(project, path);
  const file = inside(posix.dirname(from), path);
  if (file === undefined) return { doubt: 'outside-project' };
  // Site generators drop the extension or change it.
  const page = [file, `${file.replace(/\.html$/, '')}.md`].find((each) => exists(project, each));
  if (page) return { file: page };
  const real = project.workspace.realPath(from) ?? from;
  if (real !== from) return followLink(project, real, path);
  // `@src/a.ts` is how an editor's chat names a file.
  if (path.startsWith('@') && exists(project, path.slice(1))) return { file: path.slice(1), inexact: true };
  // An agent works from the root, and gets there with a link that a click would not follow.
  const fromAbove = path.startsWith('../') ? [] : ancestors(from).map((folder) => inside(folder, path));
  const above = fromAbove.find((each) => each !== undefined && path.includes('/') && exists(project, each));
  const atRoot = fromAbove.at(-1);
  if (above) return { file: above, inexact: true };
  if (atRoot && exists(project, atRoot)) return { file: atRoot, inexact: true };
  return mayBeAbsent(project, file) ? { doubt: 'ignored' } : 'missing';
}

/** The Markdown files from whose folder a relative link would lead to a file. */
export function pagesThatLinkBy(project: Project, path: string): string[] {
  const tail = `/${posix.normalize(path)}`;
  return namesakes(project, posix.basename(path))
    .filter((file) => `/${file}`.endsWith(tail))
    .flatMap((file) => project.derive(byFolder).get(file.slice(0, -tail.length) || '.') ?? [])
    .filter(isMarkdown);
}

function sharedDepth(a: string, b: string): number {
  const steps = b.split('/');
  const differs = a.split('/').findIndex((step, index) => step !== steps[index]);
  return differs < 0 ? steps.length : differs;
}

/** The files nearest to `from`: one, or several if it is a tie. Templates come last. */
function closest(from: string, files: readonly string[]): string[] {
  const rank = (file: string): number => (TEMPLATE.test(file) ? -1 : sharedDepth(from, file));
  const best = files.reduce((max, file) => Math.max(max, rank(file)), -1);
  return files.filter((file) => rank(file) === best);
}

const knownFolders = (): Map<string, string[]> => new Map();

function foldersFor(project: Project, from: string): readonly string[] {
  return remembered(project.derive(knownFolders), from, () => findFolders(project, from));
}

function findFolders(project: Project, from: string): string[] {
  const feature = featureOf(project, from);
  const above = ancestors(from);
  const extra = above.flatMap((folder) => feature?.dialect.folders?.map((name) => posix.join(folder, name)) ?? []);
  return [posix.dirname(from), ...(feature?.folders ?? []), ...above, ...extra];
}

function searchElsewhere(project: Project, from: string, path: string): FileSearch {
  const tail = `/${path.replace(/^(?:\.{1,2}\/)+/, '').toLowerCase()}`;
  const feature = featureOf(project, from);
  const matches = namesakes(project, posix.basename(path)).filter((file) =>
    `/${file.toLowerCase()}`.replaceAll('/.', '/').endsWith(tail.replaceAll('/.', '/')),
  );
  const isStandard = feature?.dialect.standardFiles?.test(path) === true;
  const isForeignCopy = (file: string): boolean => {
    const other = featureOf(project, file);
    const isInFeature = other?.dialect.feature?.test(file) === true;
    return (isInFeature && other !== feature && !path.includes(other.name)) || (isStandard && TEMPLATE.test(file));
  };
  const [file, rival] = closest(
    from,
    matches.filter((each) => !isForeignCopy(each)),
  );
  if (file) return rival ? { doubt: 'ambiguous' } : { file };
  // A folder of tests that is named differently from its feature has no stories of its own to be confused with.
  const [only, second] = matches;
  const { definitions } = feature?.dialect ?? {};
  const isOrphan = definitions !== undefined && !feature?.files.some((each) => definitions.test(each));
  if (only && !second && !isStandard && isOrphan && definitions.test(only)) return { file: only };
  // Outside a feature "FEATURE_SPEC.md" is a kind of file. Inside one, a name of its own may be another feature's file.
  const isInFeature = feature?.dialect.feature?.test(from) === true;
  return (isStandard ? !isInFeature : matches.length > 0) ? { doubt: 'ambiguous' } : 'missing';
}

/** A path in prose: tried from the citing folder, its twin, the folders above and the dialect's, then searched for. */
export function findPath(project: Project, from: string, path: string): FileSearch {
  if (path.startsWith('/')) return absolute(project, path);
  const tried: string[] = [];
  for (const folder of foldersFor(project, from)) {
    const each = inside(folder, path);
    if (each === undefined) continue;
    const file = project.derive(fileSet).has(each) ? each : inOtherCase(project, each);
    if (file) return { file };
    tried.push(each);
  }
  if (tried.length === 0) return { doubt: 'outside-project' };
  const found = searchElsewhere(project, from, path);
  if (found !== 'missing') return found;
  const ignored = tried.find((each) => exists(project, each));
  if (ignored) return { file: ignored };
  // BMAD's template cites the previous story as `stories/NAME.md`, whatever their folder is called.
  const sibling = posix.join(posix.dirname(from), path.replace(/^stories\//, ''));
  if (featureOf(project, from)?.dialect.storyFiles && project.derive(fileSet).has(sibling)) return { file: sibling };
  // Chinese and Japanese put no space before a file name.
  const withoutProse = path.replace(/^[^/]*\p{Lo}(?=[\w.]+[\w/-]*\.md$)(?!\.md)/u, '');
  if (withoutProse !== path) return findPath(project, from, withoutProse);
  const rangeStart = startOfRange(project, tried);
  if (rangeStart) return { file: rangeStart };
  // "Brief.md" is the end of "Product Brief.md", and "testing.md" is short for "15-testing.md".
  if (project.files.some((file) => file.endsWith(path) && /(?: |\d-)$/.test(file.slice(0, -path.length))))
    return { doubt: 'short-name' };
  const likeliest = [tried[0] ?? path, tried.at(-1) ?? path, path];
  return likeliest.some((each) => inside('.', each) && mayBeAbsent(project, each)) ? { doubt: 'ignored' } : 'missing';
}

/** `1.1-1.3.story.md`, `story-1.1-3.md` and `2..4.md`: what leads up to the range, its two ends and the rest. */
const NAME_WITH_RANGE = /^(\D*)(\d+(?:\.\d+)*)(?:-|\.\.|~|-(?:to|through)-)(\d+(?:\.\d+)*)(\D.*)$/;

/** The first of the numbered files that one name spans, if both ends exist. */
function startOfRange(project: Project, paths: readonly string[]): string | undefined {
  for (const path of paths) {
    const [, lead, first = '', end = '', rest] = NAME_WITH_RANGE.exec(posix.basename(path)) ?? [];
    if (rest === undefined) return undefined;
    const last = end.includes('.') ? end : first.replace(/\d+$/, end);
    // A story's number is enough to know its file by, whatever slug follows.
    const isNumbered = (name: string, number: string): boolean =>
      name === lead + number + rest ||
      (number.includes('.') && name.startsWith(lead + number) && /^\D/.test(name.slice(`${lead}${number}`.length)));
    const siblings = project.derive(byFolder).get(posix.dirname(path)) ?? [];
    const [from, to] = [first, last].map((number) => siblings.find((file) => isNumbered(posix.basename(file), number)));
    if (from && to) return from;
  }
  return undefined;
}

/**
 * Whether a source that follows some words is the project's own: the words name its folder, or they end in an ordinary
 * word and the project has that folder or files that are numbered alike.
 */
export function isOwnSource(project: Project, from: string, path: string, words: string): boolean {
  const folders = foldersFor(project, from).flatMap((folder) => inside(folder, posix.dirname(path)) ?? []);
  const lastWord = /([^\s,:]+)[\s,:-]*$/.exec(words)?.[1] ?? '';
  const named = wordsOf(lastWord).join('-');
  if (named !== '' && folders.some((folder) => exists(project, posix.join(folder, named)))) return true;
  const shapeOf = (file: string): string => posix.basename(file).replace(/\d+/g, '0');
  const siblings = folders.flatMap((folder) => project.derive(byFolder).get(folder) ?? []);
  if (/\d/.test(posix.basename(path)) && siblings.some((file) => shapeOf(file) === shapeOf(path))) return true;
  return /^\p{Ll}+$/u.test(lastWord) && path.includes('/') && siblings.length > 0;
}

/** File names that say nothing without their folder. */
const GENERIC_NAME = /^(?:SKILL|README|AGENTS|CLAUDE|index|spec|plan|tasks|design|requirements)\.\w+$/i;
const folderName = (path: string): string => posix.basename(posix.dirname(path));

/** The file that a path which leads nowhere probably means: one of that name, or of a similar name in that folder. */
export function nearestFile(project: Project, from: string, path: string): string | undefined {
  const feature = featureOf(project, from);
  const isOwn = (file: string): boolean =>
    !TEMPLATE.test(file) && (!feature?.dialect.standardFiles?.test(path) || featureOf(project, file) === feature);
  const others = namesakes(project, posix.basename(path)).filter((file) => file !== from && isOwn(file));
  if (GENERIC_NAME.test(posix.basename(path)) && /[^.]/.test(folderName(path))) {
    const folder = nearest(folderName(path), others.map(folderName));
    const [namesake] = closest(
      from,
      others.filter((file) => folderName(file) === folder),
    );
    if (namesake) return namesake;
  } else {
    const [namesake, rival] = closest(from, others);
    if (namesake && !rival) return namesake;
  }
  const folders = new Set(foldersFor(project, from).map((folder) => inside(folder, posix.dirname(path))));
  const siblings = [...folders]
    .flatMap((folder) => project.derive(byFolder).get(folder ?? '') ?? [])
    .filter((file) => file !== from);
  const name = nearest(
    posix.basename(path),
    siblings.map((file) => posix.basename(file)),
  );
  return siblings.find((file) => posix.basename(file) === name);
}
