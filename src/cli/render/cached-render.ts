import type { Workspace } from '../../core/workspace.ts';
import { CacheFile } from '../../io/cache-file.ts';
import { DiskWorkspace } from '../../io/disk-workspace.ts';
import { type Observations, ObservedWorkspace, stillHolds } from '../../io/observed-workspace.ts';
import { readJournal } from '../../io/safety-net.ts';
import { stdoutPalette } from '../output.ts';
import type { RenderReport, RenderRequest } from './request.ts';

/**
 * A render that found nothing to change finds nothing again while all that it read has the same content, so the
 * parsers and generators need not even be loaded. `--check` and `--dry-run` write nothing, and so have no cache.
 */
export async function cachedRender(root: string, request: RenderRequest): Promise<RenderReport> {
  const fresh = async (open: () => Workspace): Promise<RenderReport> =>
    (await import('./fresh-render.ts')).freshRender(root, request, open);
  // The journal of a killed run is an input that the workspace does not see.
  if (request.check || request.dryRun || readJournal(root) !== undefined) return fresh(() => new DiskWorkspace(root));

  const stamp = JSON.stringify([request, stdoutPalette().bold('in colour')]);
  const file = new CacheFile<{ observations: Observations; report: RenderReport }>(root, 'idle-render', stamp);
  const last = file.read();
  if (last && stillHolds(last.observations, new DiskWorkspace(root))) return last.report;
  let observations: Observations = {};
  const report = await fresh(() => {
    const observed = new ObservedWorkspace(new DiskWorkspace(root));
    observations = observed.observations;
    return observed;
  });
  if (report.isIdle) file.write({ observations, report });
  return report;
}
