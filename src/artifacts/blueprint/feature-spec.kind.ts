import { defineKind } from '../define.ts';

export default defineKind({
  id: 'feature-spec',
  label: ['feature spec', 'feature specs'],
  globs: ['**/FEATURE_SPEC.md', '!**/templates/**'],
  extract: () => ({}),
});
