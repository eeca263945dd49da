import { groupBy } from '../core/collections.ts';
import type { Finding } from '../core/finding.ts';
import { textHash } from '../core/hash.ts';
import { DiskWorkspace } from '../io/disk-workspace.ts';
import { resolveRevision, revisionWorkspace } from '../io/git-workspace.ts';
import { renamesSince } from '../io/renames.ts';
import { fingerprints, matchKnown } from '../lint/fingerprint.ts';
import type { LintOptions } from '../lint/lint.ts';
import type { FactCache } from '../project/fact-cache.ts';
import { Project } from '../project/project.ts';
import type { Since } from '../specs/citations/history.ts';
import { isMarkdown } from '../specs/outline/document.ts';
import { CheckInputs } from './inputs.ts';
import { openLintView } from './lint-sources.ts';

/** Git does not see a move until the new file is added. A document or artifact with the same text is the same file. */
function unaddedMoves(before: Project, now: Project, renames: ReadonlyMap<string, string>): [string, string][] {
  const renamed = new Set([...renames].flat());
  const onlyIn = (project: Project, other: Project): Map<string, string[]> => {
    const others = new Set(other.files);
    const files = project.files.filter(
      (file) => !others.has(file) && !renamed.has(file) && (isMarkdown(file) || project.candidates.has(file)),
    );
    return groupBy(
      files.filter((file) => project.raw(file)),
      (file) => textHash(project.raw(file) ?? ''),
    );
  };
  const added = onlyIn(now, before);
  return [...onlyIn(before, now)].flatMap(([hash, [from, ...twins]]): [string, string][] => {
    const [to, ...rivals] = added.get(hash) ?? [];
    return from && to && twins.length + rivals.length === 0 ? [[from, to]] : [];
  });
}

/** The project at a revision, under today's configuration. */
export function openRevision(
  root: string,
  revision: string,
  now: Project,
  { staged, cache }: { staged?: boolean; cache?: FactCache } = {},
): Since {
  const commit = resolveRevision(root, revision);
  const project = new Project(revisionWorkspace(new DiskWorkspace(root), commit), now.config, cache);
  const renames = renamesSince(root, commit, { staged });
  return { revision, commit, project, renames: new Map([...renames, ...unaddedMoves(project, now, renames)]) };
}

/** The findings that the project did not already have at the revision. */
export async function introducedSince(
  root: string,
  { project: before, commit, renames }: Since,
  now: Project,
  findings: readonly Finding[],
  options: LintOptions,
): Promise<Finding[]> {
  const old = await (await openLintView(before)).lint(new CheckInputs({ root, project: before, commit }), options);
  const known = fingerprints(before, old).map((print) => ({ ...print, file: renames.get(print.file) ?? print.file }));
  const { isKnown } = matchKnown(fingerprints(now, findings), known);
  return findings.filter((_, index) => !isKnown[index]);
}
