import { checkedFiles } from '../agent-files/checked-files.ts';
import { configTextOf, parseConfig } from '../config/load.ts';
import type { Finding } from '../core/finding.ts';
import type { Workspace } from '../core/workspace.ts';
import { validateTargets } from '../generators/registry.ts';
import { readBaseline } from '../lint/baseline.ts';
import { type Fingerprint, fingerprints, matchKnown } from '../lint/fingerprint.ts';
import type { SkippedRules } from '../lint/inputs.ts';
import type { Kind } from '../project/define.ts';
import { cachedIn } from '../project/fact-cache.ts';
import { Project } from '../project/project.ts';
import { KINDS } from '../project/registry.ts';
import { isCustom } from '../rules/selectors.ts';
import { extractInParallel } from './extract-in-parallel.ts';
import { diskStorage, type FactStorage, FactStore, memoryStorage } from './fact-store.ts';
import { CheckInputs } from './inputs.ts';
import { type LintView, openLintView } from './lint-sources.ts';
import type { Analysis, CheckRequest } from './request.ts';
import { introducedSince } from './since.ts';

/** Which findings the baseline accepts. An entry for a copy in generated output still counts, now at the source. */
function matchBaseline(
  view: LintView,
  project: Project,
  findings: readonly Finding[],
  accepted: readonly Fingerprint[],
): ReturnType<typeof matchKnown> {
  const direct = matchKnown(accepted.length > 0 ? fingerprints(project, findings) : [], accepted);
  const copies =
    direct.gone.length > 0
      ? findings.flatMap((finding, index) => view.copiesOf(finding).map((print) => ({ print, index })))
      : [];
  const { isKnown, gone } = matchKnown(
    copies.map(({ print }) => print),
    direct.gone,
  );
  const byCopy = new Set(copies.filter((_, at) => isKnown[at]).map(({ index }) => index));
  return { isKnown: findings.map((_, index) => direct.isKnown[index] || byCopy.has(index)), gone };
}

/** Runs the rules. A long-lived caller keeps the facts on a `storage` in memory instead of on disk. */
export async function analyse(
  request: CheckRequest,
  workspace: Workspace,
  storage?: FactStorage,
): Promise<{ analysis: Analysis; project: Project }> {
  const { root, only, extraRules, staged, head } = request;
  const configText = configTextOf(workspace);
  const facts = new FactStore(configText, storage ?? (request.cache ? diskStorage(root) : memoryStorage()));
  const config = cachedIn(facts, 'config', [configText], () => parseConfig(configText));
  validateTargets(config);
  const project = new Project(workspace, { ...config, preset: request.preset ?? config.preset }, facts);
  const accepted = request.baseline ? readBaseline(project) : [];
  const view = await openLintView(project, facts);
  await extractInParallel(view.project, facts, request);

  const inputs = new CheckInputs({
    root,
    project,
    staged,
    head,
    since: request.since,
    cache: facts,
    savesLog: request.cache,
  });
  const since = await inputs.get('since');
  const skippedRules: SkippedRules[] = [];
  const all = await view.lint(inputs, { only, extraRules, onSkipped: (each) => skippedRules.push(each) });
  const introduced = new Set(since ? await introducedSince(root, since, project, all, { only, extraRules }) : all);
  // A folder with nothing to check is probably the wrong one, and gets no cache.
  if (view.project.candidates.size > 0 && !workspace.isTorn) facts.save();

  const { isKnown, gone } = matchBaseline(view, project, all, accepted);
  const hasRun = (rule: string): boolean =>
    (extraRules !== undefined || !isCustom(rule)) && !skippedRules.some(({ rules }) => rules.includes(rule));
  const filesOf = (kind: Kind): string[] => checkedFiles(view.project, kind);
  const kinds = KINDS.map((kind) => {
    const refined = new Set(KINDS.filter(({ refines }) => refines === kind.id).flatMap(filesOf));
    return { id: kind.id, label: kind.label, files: filesOf(kind).filter((file) => !refined.has(file)) };
  });
  const analysis = {
    findings: all.filter((finding, index) => !isKnown[index] && introduced.has(finding)),
    baselined: all.filter((_, index) => isKnown[index]).map(({ file }) => file),
    mended: only.length > 0 ? [] : gone.filter(({ rule }) => hasRun(rule)),
    kinds,
    skipped: [...view.project.problems.keys()].filter((file) => view.project.candidates.has(file)),
    skippedRules,
    stamps: inputs.stamps(),
  };
  return { analysis, project };
}
