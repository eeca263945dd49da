import defer * as checks from '../../systems/policy/checks/handoffs.ts';
import { checkSystems } from '../../systems/policy/checks/run.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'role/unknown-handoff',
  severity: 'error',
  summary: 'A handoff or an edge leads to nobody.',
  explanation:
    "Work that is handed to an agent that does not exist is lost. The manifest's A2A peers, the boundary's " +
    'external agents and human roles, URLs, and the words human, user, operator, start and end all count as ' +
    'somebody.',
  check: ({ project }) => checkSystems(project, (system) => checks.unknownHandoffs(system)),
});
