import defer * as checks from '../../systems/policy/checks/contracts.ts';
import { checkSystems } from '../../systems/policy/checks/run.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'contract/tier-mismatch',
  severity: 'error',
  summary: "A tool's permission tier differs between its contract and the manifest.",
  explanation:
    'The tier decides how many people approve a call. The policy takes the stricter one, so whoever relies on the ' +
    'other is misled. For agent-builder-studio, the tiers in the system boundary are compared.',
  check: ({ project }) => checkSystems(project, (system) => checks.tierMismatches(system)),
});
