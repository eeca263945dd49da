import { remembered } from '../../core/collections.ts';
import type { Commit, History } from '../../core/history.ts';
import { folderOf, foldersDownTo, joined, nameOf } from '../../core/paths.ts';
import type { FactCache } from '../../project/fact-cache.ts';
import { Project } from '../../project/project.ts';
import { featureOf } from '../dialects/features.ts';
import { openDocument } from '../outline/document.ts';
import { holds } from '../outline/outline.ts';
import { escapeRegExp, narrow } from '../outline/words.ts';
import { type Resolved, resolveCitation } from './citations.ts';

/** "Status: done", "**Status:** ✅ Done", or a heading "Status" with the value on the next line. */
const STATUS =
  /(?:^[#>*_|\s-]{0,12}|(?<= )\*\*)(?:story )?(?:status|statut|estado|ステータス|状态|狀態|상태)[*_ ]{0,4}(?:[:|]|$)[^\p{L}]{0,40}(.{0,60})/imu;
const FINISHED =
  /^(?:(?:done|completed?|closed|cancell?ed|superseded|termin[ée]e?|conclu[íi]d[oa]|completad[oa])(?!\p{L})|完了|已?完成|완료)/iu;

/** The sections in which BMAD's agents log what they did. Nobody rewrites a log, whatever the story's status. */
const LOG = /^\W*(?:Dev Agent Record|QA Results|Change Log|Completion Notes|Senior Developer Review)/i;

/** BMAD's workflows keep each story's status in this file, and often leave the story's own line behind. */
function isDoneInSprint(project: Project, story: string): boolean {
  const entry = new RegExp(String.raw`^\s+${escapeRegExp(nameOf(story).replace(/\.md$/i, ''))}:\s*["']?done\b`, 'im');
  return foldersDownTo(folderOf(story)).some((folder) =>
    entry.test(project.text(joined(folder, 'sprint-status.yaml')) ?? ''),
  );
}

const statuses = (): Map<string, boolean> => new Map();

/** Whether a line tells of finished work: its story's status says so, or it stands in one of the story's logs. */
export function isFinishedWork(project: Project, file: string, line: number): boolean {
  const dialect = featureOf(project, file)?.dialect;
  if (!dialect?.storyFiles || !dialect.definitions?.test(file)) return false;
  const saysDone = (): boolean => FINISHED.test(STATUS.exec(narrow(project.text(file) ?? ''))?.[1] ?? '');
  const isDone = (): boolean =>
    project.cached('is-done', [project.keyOf(file)], saysDone) || isDoneInSprint(project, file);
  if (remembered(project.derive(statuses), file, isDone)) return true;
  return openDocument(project, file)?.headings.some((each) => LOG.test(each.title) && holds(each, line)) ?? false;
}

/** A citation as it resolved in the commit that first had it. */
export interface Past {
  commit: Commit;
  project: Project;
  citation: Resolved;
}

const CHECKBOX = /^[\s>*+-]*\[.\]/;

/** What git can know a citation by: a file name with its place, or else the line, whether it is ticked or not. */
function wordingOf(project: Project, { file, range, document }: Resolved): string {
  const line = openDocument(project, file)?.lines[range.line - 1] ?? '';
  if (!('path' in document) || document.range.line !== range.line) return line.replace(CHECKBOX, '');
  return line.slice(
    Math.min(range.column, document.range.column) - 1,
    Math.max(range.endColumn, document.range.endColumn) - 1,
  );
}

/** The projects of earlier commits share their facts, because most of their files are the same. */
const earlierProjects = (): { byCommit: Map<string, Project>; facts: FactCache } => ({
  byCommit: new Map(),
  facts: new Map(),
});

/** For each citation, what it led to when it was written. */
export function pastsOf(
  project: Project,
  history: History,
  citations: readonly Resolved[],
): (Past | 'uncommitted' | 'unknown')[] {
  const { byCommit, facts } = project.derive(earlierProjects);
  const origins = history.originsOf(citations.map((each) => ({ file: each.file, texts: [wordingOf(project, each)] })));
  return origins.map((origin, index) => {
    if (typeof origin === 'string') return origin;
    const { commit, file } = origin;
    const then = remembered(byCommit, commit.id, () => new Project(history.at(commit), project.config, facts));
    return { commit, project: then, citation: resolveCitation(then, file, citations[index] as Resolved) };
  });
}
