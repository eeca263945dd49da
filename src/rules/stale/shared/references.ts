import referencesReader, { type ProjectReference } from '../../../agent-files/references.reader.ts';
import { bundledDocuments } from '../../../agent-files/skills/bundled-documents.ts';
import { installerOf } from '../../../agent-files/skills/installers.ts';
import { skillsOf } from '../../../agent-files/skills/skills.ts';
import { groupBy } from '../../../core/collections.ts';
import type { Commit, History, Removal } from '../../../core/history.ts';
import { folderOf, foldersDownTo } from '../../../core/paths.ts';
import type { Range } from '../../../core/range.ts';
import type { Artifact } from '../../../project/define.ts';
import type { Project } from '../../../project/project.ts';
import { foundInAgentText } from '../../instructions/shared/agent-text.ts';
import { recordsReader } from './records.ts';

/** A reference with its place. */
export interface Cited extends Pick<ProjectReference, 'type' | 'name' | 'folder'> {
  file: string;
  /** Of the name. */
  range: Range;
  /** The other references of its line. */
  others: readonly ProjectReference[];
}

/** What VS Code's plan mode saves: the plan of one task, which is out of date as soon as it is carried out. */
const SAVED_PLAN = /(?:^|\/)plan-[a-z\d]+[A-Z]\w*\.prompt\.md$/;

function findReferences(project: Project): Artifact<ProjectReference[]>[] {
  const folders = skillsOf(project).map(({ folder }) => folder);
  const bundled = bundledDocuments(project, folders).map((path) => ({
    path,
    facts: project.facts(referencesReader, path) ?? [],
  }));
  return [...foundInAgentText(project, referencesReader), ...bundled].filter(
    ({ path, facts }) => facts.length > 0 && !SAVED_PLAN.test(path) && !installerOf(project, path),
  );
}

/**
 * What the project's own instructions, rules, skills, commands and subagents refer to. There are thousands, so
 * `judge` says what it finds of each, and those of which it finds nothing are left out.
 */
export function referencesOf<Verdict extends object>(
  project: Project,
  judge: (reference: ProjectReference, file: string) => Verdict | undefined,
): (Cited & Verdict)[] {
  const cited: (Cited & Verdict)[] = [];
  for (const { path: file, facts } of project.derive(findReferences)) {
    let byLine: Map<number, ProjectReference[]> | undefined;
    facts.forEach((reference) => {
      const verdict = judge(reference, file);
      if (!verdict) return;
      const { type, name, folder, line, column } = reference;
      byLine ??= groupBy(facts, (each) => each.line);
      const others = byLine.get(line)?.filter((each) => each.column !== column) ?? [];
      const range = { line, column, endLine: line, endColumn: column + name.length };
      cited.push({ type, name, folder, file, range, others, ...verdict });
    });
  }
  return cited;
}

/** The folders from which a file's references may start, nearest first. */
export function basesOf(file: string): string[] {
  return foldersDownTo(folderOf(file)).reverse();
}

const LIST_MARKER = /^[\s>]*(?:[-*+]|\d+[.)]) /;

/** A reference's line without the other references on it, so that mending one does not make the rest look new. */
function wordingOf(text: string, { others }: Cited): string[] {
  const starts = [0, ...others.map(({ column, name }) => column + name.length - 1)];
  return starts.map((start, index) => {
    const piece = text.slice(start, (others[index]?.column ?? text.length + 1) - 1);
    return index === 0 ? piece.replace(LIST_MARKER, '') : piece;
  });
}

/** The references whose line instructs and is committed, each with the commit that wrote it. */
export function withOrigins<T extends Cited>(
  project: Project,
  history: History,
  references: readonly T[],
): (T & { written: Commit })[] {
  const files = [...new Set(references.map(({ file }) => file))];
  const records = new Map(files.map((file) => [file, new Set(project.facts(recordsReader, file))]));
  const all = references.filter(({ file, range }) => !records.get(file)?.has(range.line));
  const origins = history.originsOf(
    all.map((each) => ({
      file: each.file,
      texts: wordingOf(project.lines(each.file)[each.range.line - 1] ?? '', each),
    })),
  );
  return all.flatMap((each, index) => {
    const origin = origins[index];
    return typeof origin === 'object' ? [{ written: origin.commit, ...each }] : [];
  });
}

const SUBJECT_LENGTH = 60;

/** `in 1a2b3c4 ("Split the server")`, or `by an uncommitted change`. */
export function describeRemoval({ commit }: Removal): string {
  if (!commit) return 'by a change that is not committed yet';
  const letters = [...commit.subject];
  const subject =
    letters.length > SUBJECT_LENGTH ? `${letters.slice(0, SUBJECT_LENGTH - 1).join('')}…` : commit.subject;
  return `in ${commit.id.slice(0, 7)} ("${subject}")`;
}
