import defer * as checks from '../../systems/policy/checks/limits.ts';
import { checkSystems } from '../../systems/policy/checks/run.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'contract/unenforced-limit',
  severity: 'error',
  summary: 'A contract or a role card forbids, in a sentence, some calls that the policy allows.',
  explanation:
    'An entry of `forbidden_actions` that names an action or a tool is enforced. One that says more, such as ' +
    '"refund above 500", cannot be, so every refund would pass while its author believes in the limit. The same in ' +
    "a card's `must_escalate` is a warning. An entry of a card that is one letter away from an action is reported " +
    'too. Sentences about other things are left alone.',
  check: ({ project }) => checkSystems(project, (system) => checks.unenforcedLimits(system)),
});
