import defer * as checks from '../../systems/policy/checks/cards.ts';
import { checkSystems } from '../../systems/policy/checks/run.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'role/tool-mismatch',
  severity: 'error',
  summary: 'A role card and the manifest give an agent different tools.',
  explanation:
    'A call needs both documents. A tool that only the card has is an error, because the agent will try it and be ' +
    'denied; so is `permission: read` on a tool that changes things. A tool that only the manifest has is denied ' +
    'too, and is a warning. A card with no list of tools makes no claim.',
  check: ({ project }) => checkSystems(project, (system) => checks.cardTools(system)),
});
