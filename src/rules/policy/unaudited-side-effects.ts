import { defineRule } from '../define.ts';
import { reportRego } from './shared/rego.ts';

export default defineRule({
  id: 'policy/unaudited-side-effects',
  severity: 'warning',
  summary: 'A tool has side effects but no audit fields.',
  explanation:
    'After an incident nothing would show which agent made which change. Side effects of `none` or `read` do not ' +
    'count.',
  check: ({ project }) => reportRego(project, 'policy/unaudited-side-effects'),
});
