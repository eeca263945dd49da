import defer * as checks from '../../systems/policy/checks/contracts.ts';
import { checkSystems } from '../../systems/policy/checks/run.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'contract/approval-mismatch',
  severity: 'error',
  summary: 'A tool requires approval in its contract but not in the manifest, or the other way round.',
  explanation:
    'The policy asks for approval if either does, so an application that was built from the other has its calls ' +
    'denied. Only values that both documents state are compared.',
  check: ({ project }) => checkSystems(project, (system) => checks.approvalMismatches(system)),
});
