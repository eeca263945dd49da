import defer * as checks from '../../systems/policy/checks/cards.ts';
import { checkSystems } from '../../systems/policy/checks/run.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'role/unknown-agent',
  severity: 'error',
  summary: 'A role card describes an agent that the manifest does not have.',
  explanation:
    'Policies know only the agents of the manifest, so this role can do nothing. It is usually left over from a ' +
    'rename. Cards in a project with no manifest are left alone.',
  check: ({ project }) => checkSystems(project, (system) => checks.cardsWithoutAgent(system)),
});
