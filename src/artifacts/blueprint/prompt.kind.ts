import { defineKind } from '../define.ts';

export default defineKind({
  id: 'prompt',
  label: ['runtime prompt', 'runtime prompts'],
  globs: ['**/.blueprint/prompts/*-runtime.md'],
  extract: () => ({}),
});
