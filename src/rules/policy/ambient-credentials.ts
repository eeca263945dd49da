import { defineRule } from '../define.ts';
import { reportRego } from './shared/rego.ts';

export default defineRule({
  id: 'policy/ambient-credentials',
  severity: 'warning',
  summary: "A tool's `auth_scope` is the ambient credentials of the agent.",
  explanation:
    'Whoever steers the agent then holds every right of the process it runs in: risk ASI03 of the OWASP agentic ' +
    'list. A scope that rules ambient credentials out is left alone.',
  check: ({ project }) => reportRego(project, 'policy/ambient-credentials'),
});
