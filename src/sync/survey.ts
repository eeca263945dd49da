import { isDeepStrictEqual } from 'node:util';
import { errorsIn, throwIfAny, UserError } from '../core/errors.ts';
import type { Advice, Plan } from '../generators/define.ts';
import { loadGenerator, TARGETS } from '../generators/registry.ts';
import { loadTemplates } from '../generators/templates.ts';
import type { Project } from '../project/project.ts';
import { withInstalledPacks } from '../sources/packs.ts';
import { ignoredSources } from '../sources/roots.ts';
import { distinct } from './distinct.ts';
import { localPaths, readLocalClaims } from './local-output.ts';
import { RealPaths } from './real-paths.ts';
import { type Outcome, reconcile } from './reconcile.ts';
import { addressKey, type Claim, type Ownership, RECORD_FILE, readRecord } from './record.ts';
import { selectTargets, type TargetRequest } from './targets.ts';
import { gatherWanted } from './wanted.ts';

export interface SurveyRequest extends TargetRequest {
  /** Replace hand edits: all of them, or those at these `addressKey`s. */
  force?: boolean | ReadonlySet<string>;
  /** The `addressKey`s of outputs to leave as they are. */
  hold?: ReadonlySet<string>;
  /** What a run that was killed meant to record. */
  unfinished?: Ownership;
}

/** What a render would do. Writing, `--dry-run`, `--check` and the linter all start from this. */
export interface Survey {
  plans: ReadonlyMap<string, Plan>;
  outcomes: Outcome[];
  /** Why some of the record could not be read. */
  damage?: string;
  /** The record afterwards, and whether it differs from the one before. */
  record: Ownership;
  recordChanges: boolean;
  /** The claims on ignored output afterwards, if they differ from those before. */
  localClaims?: Claim[];
  advice: Advice[];
}

function leftAsItIs(file: string, reason: string): Advice {
  return { rule: 'generated/stray-file', at: { file }, message: `${reason} is left as it is.` };
}

/** Reads only through the project's workspace. Throws `UserError` at a source or a file that cannot be used. */
export async function survey(
  project: Project,
  { force = false, hold, unfinished, ...request }: SurveyRequest = {},
): Promise<Survey> {
  // Git lists the files while the record is read.
  const listing = project.workspace.prefetchFiles?.();
  const before = readRecord(project.workspace);
  await listing;
  const recorded = [...new Set([...before.targets, ...(unfinished?.targets ?? [])])];
  if (before.damage && [recorded, project.config.targets, request.targets ?? []].flat().length === 0) {
    throw new UserError(`The record is damaged: ${before.damage}.`, {
      at: { file: RECORD_FILE },
      hint: 'Restore it from git, or rebuild it with `agentgen render --target` and the names of your targets.',
    });
  }
  const { rendered, removed, active } = await selectTargets(project, recorded, request);

  const render = await loadTemplates(project.workspace);
  const plans = new Map<string, Plan>();
  const errors: UserError[] = [];
  for (const target of rendered) {
    try {
      plans.set(target, await (await loadGenerator(target)).plan({ project, render, targets: active }));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      errors.push(...errorsIn(error));
    }
  }

  const paths = new RealPaths(project.workspace);
  const wanted = gatherWanted(plans, paths, errors);
  throwIfAny(errors);
  const earlier = {
    claims: [...before.claims, ...(unfinished?.claims ?? [])],
    localClaims: readLocalClaims(project.workspace),
  };
  const listed = new Set(project.files);
  const isUnfetched = (path: string): boolean => paths.entry(path)?.sparse === 'unfetched';
  const { outcomes, claims, localClaims, held } = reconcile(wanted, earlier, paths, {
    targets: [...rendered, ...removed],
    isForced: (address) => (typeof force === 'boolean' ? force : force.has(addressKey(address))),
    isHeld: (address, claims) =>
      !!hold?.has(addressKey(address)) ||
      isUnfetched(address.path) ||
      claims.some(({ sources }) => sources.some((source) => !listed.has(source) && isUnfetched(source))),
    isLocal: localPaths(project.workspace, listed),
    textOf: (source) => (/\.md$/i.test(source) && project.derive(withInstalledPacks).text(source)) || '',
    isDormant: (source) => project.derive(ignoredSources).includes(source),
  });

  // A render that finds no sources at all leaves no trace.
  const begun = claims.length > 0 ? rendered : [];
  const targets = distinct([...recorded.filter((target) => !removed.includes(target)), ...begun]);
  const unknown = targets.filter((target) => !TARGETS.includes(target));
  return {
    plans,
    outcomes,
    damage: before.damage,
    record: { targets, claims },
    recordChanges:
      !!before.damage || !!before.isOutdated || !isDeepStrictEqual([targets, claims], [before.targets, before.claims]),
    localClaims: isDeepStrictEqual(localClaims, earlier.localClaims) ? undefined : localClaims,
    advice: [
      ...unknown.map((target) => leftAsItIs(RECORD_FILE, `this version has no target "${target}", so its output`)),
      ...held
        .filter((address) => !hold?.has(addressKey(address)))
        .map(({ path }) => leftAsItIs(path, 'this partial clone lacks this output or one of its sources, so it')),
    ],
  };
}
