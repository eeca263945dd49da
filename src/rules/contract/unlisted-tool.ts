import defer * as checks from '../../systems/policy/checks/references.ts';
import { checkSystems } from '../../systems/policy/checks/run.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'contract/unlisted-tool',
  severity: 'warning',
  summary: "A tool has a contract but is missing from the manifest's `tools`.",
  explanation:
    'The manifest is meant to show everything that the system can do. A manifest that lists no tools at all is ' +
    'left alone.',
  check: ({ project }) => checkSystems(project, (system) => checks.unlistedTools(system)),
});
