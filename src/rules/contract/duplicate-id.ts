import defer * as checks from '../../systems/policy/checks/duplicates.ts';
import { checkSystems } from '../../systems/policy/checks/run.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'contract/duplicate-id',
  severity: 'error',
  summary: 'Two tools, agents, guardrails or role cards have the same id.',
  explanation:
    'A reference could mean either, so no bundle is written. The ids of tools and agents become package names, ' +
    'where `TOOL-1` and `tool_1` are the same. Systems with manifests in different folders may share ids.',
  check: ({ project }) => checkSystems(project, (system) => checks.duplicateIds(system)),
});
