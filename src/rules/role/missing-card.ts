import defer * as checks from '../../systems/policy/checks/cards.ts';
import { checkSystems } from '../../systems/policy/checks/run.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'role/missing-card',
  severity: 'warning',
  summary: 'An agent of the manifest has no role card.',
  explanation:
    'The card is the only place that says what an agent may decide alone. Roles from agent-builder-studio are ' +
    'left alone, because its export has no cards.',
  check: ({ project }) => checkSystems(project, (system) => checks.agentsWithoutCard(system)),
});
