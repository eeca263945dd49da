import { defineRule } from '../define.ts';
import { reportRego } from './shared/rego.ts';

export default defineRule({
  id: 'policy/no-preview-or-rollback',
  severity: 'warning',
  summary: 'A T3 tool has neither preview fields nor a rollback strategy.',
  explanation:
    'T3 goes without an approver because a change can be seen first or undone later. A strategy of `none` is no ' +
    'strategy. Contracts from agent-builder-studio have neither field and are left alone.',
  check: ({ project }) => reportRego(project, 'policy/no-preview-or-rollback'),
});
