import { UserError } from '../../core/errors.ts';
import { compareText } from '../../core/text.ts';
import type { Render } from '../../generators/define.ts';
import type { FileChange } from '../../io/write.ts';
import { runtimesInUse } from '../../loading/in-use.ts';
import type { FactCache } from '../../project/fact-cache.ts';
import type { Project } from '../../project/project.ts';
import type { Runtime } from '../../runtimes/define.ts';
import { RUNTIMES, runtimeNamed } from '../../runtimes/index.ts';
import { distinct } from '../../sync/distinct.ts';
import { RECORD_FILE, readRecord } from '../../sync/record.ts';
import { configurationFile, isNewAdoption } from '../configuration.ts';
import { type Difference, differencesBetween } from '../differences.ts';
import { type Rehearsal, rehearse } from '../rehearsal.ts';
import { recordAfter } from './claims.ts';
import { isEntryKind } from './define.ts';
import { objectionsTo } from './objections.ts';
import { isFromRuntimes, toolTargets } from './other-tools.ts';
import { changeOf, originalsToPin, rootFilesToKeep } from './places.ts';
import { type Corrections, type ImportPlan, isCandidate, planImport } from './plan.ts';
import { reachIn } from './reach.ts';
import type { Scan } from './scan.ts';

export interface DraftRequest {
  root: string;
  /** The project as it is, with the files that git ignores where an import may replace them. */
  before: Project;
  project: Project;
  scan: Scan;
  move: boolean;
  share: boolean;
  render: Render;
  cache: FactCache;
}

/** A plan for all packages, with what it comes to once it is rendered. */
export interface Draft extends ImportPlan {
  /** What must be rendered for every runtime to get what it had. */
  targets: string[];
  /** The targets that the next render writes. */
  active: string[];
  /** The runtimes that are in use, or will be. */
  runtimes: Runtime[];
  /** In the order in which a kill loses nothing: no text is given up before its source is on disk. */
  changes: FileChange[];
  rehearsal: Rehearsal | UserError;
  differences: Difference[];
  corrections: Corrections;
}

function activeTargets({ config, workspace }: Project): string[] {
  return [...config.targets, ...readRecord(workspace).targets];
}

function configuredByTools({ scan }: DraftRequest): string[] {
  const tools = scan.packages.flatMap(({ context }) => toolTargets(context.project, context.base));
  return tools.filter(({ tool }) => scan.isAsked(tool)).flatMap(({ targets }) => targets);
}

/** Returns the runtimes whose view an import must keep: those in use, and those that it is about to make targets. */
function audienceOf(request: DraftRequest): Runtime[] {
  const { project, scan } = request;
  const owners = scan.packages.flatMap(({ scanned }) => scanned.filter(isCandidate).map(({ runtime }) => runtime));
  const ids = new Set([
    ...runtimesInUse(project).map(({ id }) => id),
    ...activeTargets(project),
    ...configuredByTools(request),
    ...owners,
  ]);
  return RUNTIMES.filter(({ id, inUseWith }) => ids.has(id) || ids.has(inUseWith ?? id));
}

/** Returns the import with these corrections, rehearsed. */
export async function draftImport(request: DraftRequest, corrections: Corrections): Promise<Draft> {
  const { before, project, scan, move, share, render, cache } = request;
  const runtimes = audienceOf(request);
  const isNew = isNewAdoption(project);
  const reach = reachIn(before, runtimes, {
    share,
    deliversOnce: isNew || project.config.generate.delivery === 'once',
  });
  const plans = scan.packages.map(({ context, scanned }) =>
    planImport(context, { ...scan, scanned, move, share, reach, ...corrections }),
  );
  const sources = plans.flatMap((plan) => plan.sources).sort((a, b) => compareText(a.source, b.source));
  const cuts = plans.flatMap((plan) => plan.cuts);
  const targets = distinct([
    ...sources.flatMap(({ originals, rendersFor = [] }) => [...originals.map(({ target }) => target), ...rendersFor]),
    ...cuts.flatMap((cut) => cut.runtimes),
    ...(sources.every(isFromRuntimes) ? [] : configuredByTools(request)),
  ]);
  const active = distinct([...activeTargets(project), ...targets]);
  const changes = [
    ...(isNew && targets.some(runtimeNamed) ? [configurationFile(project, render, active)] : []),
    ...sources.flatMap(({ files }) => files),
    ...(targets.length > 0 ? [{ path: RECORD_FILE, content: recordAfter(project.workspace, sources, targets) }] : []),
    ...cuts.map((cut) => changeOf(before, cut, corrections.kept)),
  ];
  const rehearsal = await rehearse(before.workspace, changes, active, cache);
  const differences = rehearsal instanceof UserError ? [] : differencesBetween(before, rehearsal.after, runtimes);
  const left = plans.flatMap((plan) => plan.left);
  return { sources, cuts, left, targets, active, runtimes, changes, rehearsal, differences, corrections };
}

/** Returns the largest import that draws no objection. Each round corrects one more file, so it ends. */
export async function draftRefactoring(request: DraftRequest): Promise<Draft> {
  const corrections = { heldBack: new Map<string, string>(), pinned: new Set<string>(), kept: new Set<string>() };
  const { heldBack, pinned, kept } = corrections;
  for (;;) {
    const draft = await draftImport(request, corrections);
    const evidence = { ...request, ...draft };
    const toPin = originalsToPin(evidence).filter((path) => !pinned.has(path));
    for (const path of toPin) pinned.add(path);
    if (toPin.length > 0) continue;
    const size = heldBack.size;
    for (const [{ kind, source, from }, reason] of objectionsTo(evidence)) {
      // Entries are held by their source, because the file that they lie in may hold other kinds too.
      for (const path of isEntryKind(kind) ? [source] : from) if (!heldBack.has(path)) heldBack.set(path, reason);
    }
    if (heldBack.size > size) continue;
    const toKeep = rootFilesToKeep(evidence, draft.cuts).filter((path) => !kept.has(path));
    if (toKeep.length === 0) return draft;
    for (const path of toKeep) kept.add(path);
  }
}
