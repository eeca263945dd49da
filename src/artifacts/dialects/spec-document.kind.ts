import { defineKind } from '../define.ts';

/** Documents of no framework. A team names them under `artifacts` to have their citations checked. */
export default defineKind({
  id: 'spec-document',
  label: ['spec document', 'spec documents'],
  globs: [],
  extract: () => ({}),
});
