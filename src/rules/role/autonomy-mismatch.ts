import defer * as checks from '../../systems/policy/checks/cards.ts';
import { checkSystems } from '../../systems/policy/checks/run.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'role/autonomy-mismatch',
  severity: 'error',
  summary: 'A role card and the manifest give an agent different levels of autonomy.',
  explanation:
    'The level says how far the agent may go without asking. The generated registry takes the lower of the two. A ' +
    'card that claims more than the manifest is an error, and one that claims less is a warning.',
  check: ({ project }) => checkSystems(project, (system) => checks.cardAutonomy(system)),
});
