import { defineKind } from '../define.ts';

export default defineKind({
  id: 'agent-spec',
  label: ['agent spec', 'agent specs'],
  globs: ['**/.blueprint/agents/AGENT_*.md'],
  extract: () => ({}),
});
