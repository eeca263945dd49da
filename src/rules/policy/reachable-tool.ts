import { defineRule } from '../define.ts';
import { reportRego } from './shared/rego.ts';

export default defineRule({
  id: 'policy/reachable-tool',
  severity: 'info',
  summary: 'An agent reaches a T4 or T5 tool that it lacks through a chain of handoffs.',
  explanation:
    'An agent that reads untrusted text can pass an instruction on to one that acts. That is often the design, so ' +
    'this is information. The message shows the shortest chain.',
  check: ({ project }) => reportRego(project, 'policy/reachable-tool'),
});
