import { cachedAnalysis } from '../cli/check/cached-analysis.ts';
import { narrow } from '../cli/check/narrow.ts';
import { workspaceFor } from '../cli/check/request.ts';
import { requirePaths, resolveScope } from '../cli/check/scope.ts';
import { jsonReport } from '../report/json.ts';
import { adaptRules } from './team-rule.ts';
import type { CheckOptions, CheckReport } from './types.ts';

export async function check(options: CheckOptions): Promise<CheckReport> {
  const { cwd, paths = [], rules, only = [], preset, since, cache = true } = options;
  const request = {
    ...resolveScope(paths, cwd),
    only,
    preset,
    since,
    cache,
    baseline: true,
    extraRules: rules && adaptRules(rules),
  };
  const workspace = workspaceFor(request);
  requirePaths(workspace, request.paths);
  return jsonReport(narrow(await cachedAnalysis(request, workspace), request));
}
