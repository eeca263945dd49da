import { groupBy } from '../core/collections.ts';
import { listed, normalise } from '../core/text.ts';
import type { Workspace } from '../core/workspace.ts';
import { loadGenerator } from '../generators/registry.ts';
import type { Change } from './changes.ts';
import type { Outcome } from './reconcile.ts';
import { RECORD_FILE } from './record.ts';
import type { Survey } from './survey.ts';

/** What a render has to say besides what it does. */
export interface Remarks {
  warnings: string[];
  notes: string[];
}

function gapWarnings(plans: Survey['plans']): string[] {
  const gaps = [...plans].flatMap(([target, plan]) => (plan.gaps ?? []).map((gap) => ({ ...gap, target })));
  const warnings = [...groupBy(gaps, ({ place, message }) => `${place}\0${message}`).values()].map((same) => {
    const targets = listed([...new Set(same.map(({ target }) => target))]);
    return `${same[0]?.place}: for ${targets}, ${same[0]?.message}`;
  });
  return warnings.sort();
}

/** Text that has lost its markers is the user's, so it stays beside the new block. */
function unmarkedCopies(workspace: Workspace, outcomes: readonly Outcome[]): string[] {
  return outcomes.flatMap(({ address: { path, block }, action, claims, wanted }) => {
    if (block === undefined || action !== 'create' || claims.length === 0) return [];
    const [opening = ''] = String(wanted?.content).split('\n');
    const line =
      normalise(workspace.read(path) ?? '')
        .split('\n')
        .indexOf(opening) + 1;
    return line > 0
      ? `${path}:${line}: the block "${block}" has lost its markers. Delete this old copy, or agents read it twice.`
      : [];
  });
}

/** The targets' own notes may be slow to make, and are no use to a commit hook. */
export async function remarksOn(
  workspace: Workspace,
  survey: Survey,
  changes: readonly Change[],
  withNotes: boolean,
): Promise<Remarks> {
  const changed = new Map(changes.map(({ path, content }) => [path, content]));
  const textAfter = (path: string): string | undefined => {
    const real = workspace.realPath(path) ?? path;
    const content = changed.has(real) ? changed.get(real) : workspace.read(real);
    return typeof content === 'string' ? normalise(content) : undefined;
  };
  const ours = new Set([...survey.record.claims.map(({ path }) => path), ...changed.keys()]);
  const warnings = [...survey.warnings, ...gapWarnings(survey.plans), ...unmarkedCopies(workspace, survey.outcomes)];
  const notes: string[] = [];
  if (survey.damage) warnings.push(`${RECORD_FILE}: the record is damaged (${survey.damage}); a render rebuilds it.`);
  for (const [target, plan] of survey.plans) {
    const strangers = (plan.folders ?? [])
      .flatMap((folder) => workspace.list(workspace.realPath(folder) ?? folder))
      .filter((file) => !ours.has(file));
    warnings.push(
      ...(plan.warnings ?? []),
      ...(plan.review?.(textAfter) ?? []),
      ...strangers.map(
        (file) => `${file}: this is in the ${target} target's folder but was not generated; it is left as it is.`,
      ),
    );
    if (withNotes) notes.push(...((await plan.notes?.()) ?? []));
    const isIdle =
      plan.outputs.length === 0 &&
      !plan.gaps?.length &&
      !survey.outcomes.some(({ targets }) => targets.includes(target));
    if (isIdle) notes.push(`Nothing to render for ${target}. ${(await loadGenerator(target)).start}`);
  }
  return { warnings: [...new Set(warnings)], notes: [...new Set(notes)] };
}
