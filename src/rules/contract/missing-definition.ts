import defer * as checks from '../../systems/policy/checks/references.ts';
import { checkSystems } from '../../systems/policy/checks/run.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'contract/missing-definition',
  severity: 'warning',
  summary: 'The manifest lists a tool that has no contract, or a guardrail that has no definition.',
  explanation:
    'The tool gets a policy that denies every call, and the guardrail guards nothing. A tool can be cited by its ' +
    'name or its id, and so can a guardrail.',
  check: ({ project }) => checkSystems(project, (system) => checks.missingDefinitions(system)),
});
