import defer * as checks from '../../systems/policy/checks/cards.ts';
import { checkSystems } from '../../systems/policy/checks/run.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'role/review-mismatch',
  severity: 'error',
  summary: "A role card and the manifest disagree on whether an agent's work is reviewed.",
  explanation:
    'If either document requires review, every tool call of the agent needs an approver, which the readers of the ' +
    'other will not expect. A card without `review_required` makes no claim; a manifest without it requires none.',
  check: ({ project }) => checkSystems(project, (system) => checks.cardReview(system)),
});
