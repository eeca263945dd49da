import type { Project } from '../artifacts/project.ts';
import { groupBy } from '../core/collections.ts';
import { adviceOn } from '../generators/import/advice.ts';
import { type ImportPlan, planImport } from '../generators/import/plan.ts';
import { importersNamed } from '../generators/import/registry.ts';
import { applyChanges } from '../io/write.ts';
import { contentOf, hashOf } from './content.ts';
import { recordOriginals } from './originals.ts';
import { type Claim, formatRecord, parseRecord, RECORD_FILE, readRecord } from './record.ts';

export interface ImportOptions {
  /** Each is empty for the root, or else ends in `/`. */
  bases: readonly string[];
  from?: readonly string[];
  move: boolean;
  dryRun: boolean;
}

export interface ImportResult extends ImportPlan {
  dryRun: boolean;
  advice: string[];
}

function plansFor(project: Project, { bases, from, move }: ImportOptions): ImportPlan[] {
  const { workspace } = project;
  // As in a render, an import whose source was deleted no longer counts.
  const stands = ({ imported, sources }: Claim): boolean => !imported || sources.every((file) => workspace.entry(file));
  const wholeFiles = readRecord(workspace).claims.filter((claim) => claim.block === undefined && !claim.key);
  const claims = new Map(wholeFiles.filter(stands).map((claim) => [claim.path, claim]));
  const claimOn = (path: string): Claim | undefined => claims.get(workspace.realPath(path) ?? path);
  const earlierImportOf = (path: string): string[] | undefined => {
    const claim = claimOn(path);
    return claim?.imported && claim.hash !== hashOf(contentOf(workspace.readBytes(path) ?? ''))
      ? claim.sources
      : undefined;
  };
  const isOurs = (path: string): boolean => claimOn(path) !== undefined && !earlierImportOf(path);
  const importers = importersNamed(from);
  return bases.map((base) => planImport({ project, base, isOurs }, { importers, move, earlierImportOf }));
}

function recordAfter({ workspace }: Project, { lifts, targets }: ImportPlan): string {
  const all = lifts.flatMap(({ originals }) => originals);
  const byPath = groupBy(all, ({ path }) => path);
  const sourcesOf = (path: string): string[] => [...new Set(byPath.get(path)?.map(({ source }) => source))];
  const originals = all.map(({ path, target }) => ({ path, target, sources: sourcesOf(path) }));
  const record = parseRecord(recordOriginals(workspace, originals));
  return formatRecord({ ...record, targets: [...record.targets, ...targets] });
}

/** To write, call it under `withLock`, with a project that was opened there. */
export function importSources(root: string, project: Project, options: ImportOptions): ImportResult {
  const plans = plansFor(project, options);
  const plan = {
    lifts: plans.flatMap(({ lifts }) => lifts),
    cuts: plans.flatMap(({ cuts }) => cuts),
    skipped: plans.flatMap(({ skipped }) => skipped),
    staying: plans.flatMap(({ staying }) => staying),
    targets: [...new Set(plans.flatMap(({ targets }) => targets))].sort(),
  };
  const result = { ...plan, dryRun: options.dryRun, advice: adviceOn(project, options.bases, plan) };
  if (options.dryRun) return result;
  // In this order a kill loses nothing: no text is given up before its source is on disk.
  applyChanges(root, [
    ...result.lifts.flatMap(({ files }) => files),
    ...(result.targets.length > 0 ? [{ path: RECORD_FILE, content: recordAfter(project, result) }] : []),
    ...result.cuts,
  ]);
  return result;
}
