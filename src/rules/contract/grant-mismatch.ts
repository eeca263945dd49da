import defer * as checks from '../../systems/policy/checks/contracts.ts';
import { checkSystems } from '../../systems/policy/checks/run.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'contract/grant-mismatch',
  severity: 'warning',
  summary: "A contract's `allowed_agents` and the manifest's `allowed_tools` disagree.",
  explanation:
    'An agent may call a tool only if both documents grant it, so a grant in one alone has no effect. A contract ' +
    'with no `allowed_agents` leaves the choice to the manifest. A grant of a T0 tool has no effect either.',
  check: ({ project }) => checkSystems(project, (system) => checks.grantMismatches(system)),
});
