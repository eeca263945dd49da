import { configTextOf, parseConfig } from '../../config/load.ts';
import type { Workspace } from '../../core/workspace.ts';
import { diskStorage, FactStore } from '../../engine/fact-store.ts';
import { withLock } from '../../io/lock.ts';
import { Project } from '../../project/project.ts';
import { jsonRender, prettyRender, prettyWarnings } from '../../report/render.ts';
import { type RenderResult, render } from '../../sync/render.ts';
import { stdoutPalette } from '../output.ts';
import type { RenderReport, RenderRequest } from './request.ts';

/** `open` is called under the lock, so that nothing is read while another run writes. */
export async function freshRender(root: string, request: RenderRequest, open: () => Workspace): Promise<RenderReport> {
  const { target: targets, remove, check, dryRun, force, format } = request;
  const mode = check ? 'check' : dryRun ? 'dry-run' : 'write';
  const run = async (): Promise<RenderResult> => {
    const workspace = open();
    const configText = configTextOf(workspace);
    // Sources are cached by their hash, which only a workspace that has a place for a cache gives.
    const facts = workspace.hashOf && new FactStore(configText, diskStorage(root, 'sources'));
    const project = new Project(workspace, parseConfig(configText), facts);
    const rendered = await render(root, project, mode, { targets, remove, force });
    if (!workspace.isTorn) facts?.save();
    return rendered;
  };
  const result = await (mode === 'write' ? withLock(root, run, { isRepeatable: true }) : run());
  const { ok, isIdle } = result;
  return format === 'json'
    ? { ok, isIdle, warnings: [], text: JSON.stringify(jsonRender(result), null, 2) }
    : { ok, isIdle, warnings: prettyWarnings(result), text: prettyRender(result, stdoutPalette()) };
}
