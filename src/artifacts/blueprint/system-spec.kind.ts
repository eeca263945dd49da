import { defineKind } from '../define.ts';

export default defineKind({
  id: 'system-spec',
  label: ['system spec', 'system specs'],
  globs: ['**/SYSTEM_SPEC.md', '!**/templates/**'],
  extract: () => ({}),
});
