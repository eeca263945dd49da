import path from 'node:path';
import { runtimesInUse } from '../../artifacts/loading/load.ts';
import { measureContext } from '../../artifacts/loading/measure.ts';
import { traceOf } from '../../artifacts/trace/trace.ts';
import { UserError } from '../../core/errors.ts';
import { writeFile } from '../../io/write.ts';
import { loadTokenCounter } from '../../parse/tokens.ts';
import { agentSystems } from '../../policy/systems.ts';
import { htmlReport, PAGE_MARK } from '../../report/html/page.ts';
import { isReplaceable } from '../output-file.ts';
import { analyse } from './analyse.ts';
import { narrow } from './narrow.ts';
import { lineSource } from './print-result.ts';
import { workspaceFor } from './request.ts';
import { resolveScope } from './scope.ts';

export async function writeReport(output: string, force: boolean): Promise<void> {
  if (!force && !isReplaceable(output, (text) => text.includes(PAGE_MARK))) {
    throw new UserError(`${output} exists and is not a report of ours.`, {
      hint: 'Choose another name, or add --force.',
    });
  }
  const request = { ...resolveScope([]), only: [], baseline: true, cache: true };
  const workspace = workspaceFor(request);
  const { analysis, project } = await analyse(request, workspace);
  const countTokens = await loadTokenCounter();
  const page = htmlReport({
    result: narrow(analysis, request),
    lineAt: lineSource(workspace),
    graphs: traceOf(project),
    contexts: runtimesInUse(project).map((runtime) => measureContext(project, runtime, '', countTokens)),
    systems: agentSystems(project),
  });
  writeFile(path.resolve(output), page);
}
