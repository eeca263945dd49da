import type { Workspace } from '../core/workspace.ts';
import { CacheFile } from '../io/cache-file.ts';
import { readHeadInBackground } from '../io/git-head.ts';
import { KnownHashes } from '../io/known-hashes.ts';
import { type Observations, ObservedWorkspace } from '../io/observed-workspace.ts';
import { stampsHold } from './inputs.ts';
import type { Analysis, CheckRequest } from './request.ts';

/** The last analysis if everything that it read is unchanged; the parsers and rules are then not even loaded. */
export async function cachedAnalysis(request: CheckRequest, workspace: Workspace): Promise<Analysis> {
  const { root, only, preset, baseline, since, extraRules } = request;
  // Git answers these two while the program loads and reads files.
  const listed = workspace.prefetchFiles?.();
  const head = readHeadInBackground(root);
  const fresh = async (view: Workspace, isCold: boolean): Promise<Analysis> => {
    if (isCold) await listed;
    const thread = isCold ? (await import('./extraction-thread.ts')).startThreadEarly(view.files) : undefined;
    try {
      const { analyse } = await import('./analyse.ts');
      await listed;
      return (await analyse({ ...request, head, thread }, view)).analysis;
    } finally {
      void thread?.terminate();
    }
  };
  // A caller's own rules can read anything, and have no stamp.
  if (!request.cache || extraRules) return fresh(workspace, !request.cache);

  const stamp = JSON.stringify({ only, preset, baseline, since });
  const file = new CacheFile<{ observations: Observations; analysis: Analysis }>(root, 'analysis', stamp);
  const last = file.read();
  const hashes = new KnownHashes(root, 'checked-hashes');
  const observed = new ObservedWorkspace(workspace, hashes);
  const isSame = last && (await observed.confirms(last.observations));
  if (isSame && (await stampsHold({ ...request, head }, last.analysis.stamps))) {
    hashes.save();
    return last.analysis;
  }
  const analysis = await fresh(observed, !last);
  if (observed.isTorn) hashes.forget();
  // A folder with nothing to check is probably the wrong one, so nothing is left in it.
  else if (analysis.kinds.some(({ files }) => files.length > 0)) {
    if (!Object.values(analysis.stamps).includes(null)) file.write({ observations: observed.observations, analysis });
    hashes.save();
  }
  return analysis;
}
