import defer * as checks from '../../systems/policy/checks/contracts.ts';
import { checkSystems } from '../../systems/policy/checks/run.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'contract/conflicting-action',
  severity: 'warning',
  summary: 'An action is both allowed and forbidden.',
  explanation: 'The policy denies it. Letter case, spaces, dashes and underscores make no difference.',
  check: ({ project }) => checkSystems(project, (system) => checks.conflictingActions(system)),
});
