import { loadConfig } from '../config/load.ts';
import { UserError } from '../core/errors.ts';
import type { Workspace } from '../core/workspace.ts';
import { workspaceAfter } from '../io/buffer-workspace.ts';
import type { FileChange } from '../io/write.ts';
import type { FactCache } from '../project/fact-cache.ts';
import { Project } from '../project/project.ts';
import { runtimeNamed } from '../runtimes/index.ts';
import { changesFor } from '../sync/changes.ts';
import type { Outcome } from '../sync/reconcile.ts';
import { survey } from '../sync/survey.ts';

/** Some changes and the render that follows them, played through in memory. */
export interface Rehearsal {
  /** The project after both. */
  after: Project;
  outcomes: Outcome[];
}

/** Returns the project that a workspace holds. Projects that share `cache` parse each text once between them. */
export function projectIn(workspace: Workspace, cache: FactCache): Project {
  return new Project(workspace, loadConfig(workspace), cache);
}

/** Returns what the changes and a render for the runtimes among `targets` would do, or the error that would stop it. */
export async function rehearse(
  workspace: Workspace,
  changes: readonly FileChange[],
  targets: readonly string[],
  cache: FactCache,
): Promise<Rehearsal | UserError> {
  const changed = projectIn(workspaceAfter(workspace, changes), cache);
  const runtimes = targets.filter(runtimeNamed);
  if (runtimes.length === 0) return { after: changed, outcomes: [] };
  try {
    const { outcomes, record } = await survey(changed, { targets: runtimes });
    const rendered = changesFor(changed.workspace, outcomes, record.claims);
    return { after: projectIn(workspaceAfter(changed.workspace, rendered), cache), outcomes };
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}
