import { defineSourceKind, flatName } from './define.ts';
import { readRule } from './rule.ts';

export default defineSourceKind({
  id: 'rule',
  label: ['rule', 'rules'],
  place: { folder: 'rules' },
  isCached: true,
  pathKey: 'rules',
  read: ({ id, source }) => [{ ...readRule(flatName(id), source), id }],
  nameOf: ({ name }) => name,
});
