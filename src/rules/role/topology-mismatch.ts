import defer * as checks from '../../systems/policy/checks/handoffs.ts';
import { checkSystems } from '../../systems/policy/checks/run.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'role/topology-mismatch',
  severity: 'warning',
  summary: "The edges of the flow topology differ from the manifest's `can_handoff_to` or `allowed_tools`.",
  explanation:
    'Reviewers read the topology, and the policy follows the manifest. Both directions are reported for handoffs, ' +
    'once the topology draws any; an edge to a tool is reported if the agent lacks the tool, and an edge to ' +
    'a URL if it opens nothing.',
  check: ({ project }) => checkSystems(project, (system) => checks.topologyEdges(system)),
});
