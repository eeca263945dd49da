import defer * as checks from '../../systems/policy/checks/references.ts';
import { checkSystems } from '../../systems/policy/checks/run.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'contract/unknown-agent',
  severity: 'warning',
  summary:
    "A contract's `allowed_agents` or a guardrail's `applies_to` names an agent that the manifest does not have.",
  explanation:
    'The agent that was meant loses the tool. A guardrail with such a name is applied to every agent, so that a ' +
    'rename cannot switch it off. Ids, display names and `all` are accepted.',
  check: ({ project }) => checkSystems(project, (system) => checks.unknownAgents(system)),
});
