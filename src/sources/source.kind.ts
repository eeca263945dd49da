import { defineKind } from '../project/define.ts';

/**
 * Brings the Markdown sources before the rules that apply to any file. The generators read them through items.ts.
 * The places repeat those of `SOURCE_KINDS`, whose schemas a check would otherwise have to load.
 */
export default defineKind({
  id: 'agentgen-source',
  label: ['agentgen source', 'agentgen sources'],
  globs: ['commands/**/*.md', 'rules/**/*.md', 'skills/*/SKILL.md', 'agents/**/*.md'].map(
    (place) => `**/.agentgen/${place}`,
  ),
  extract: () => true,
});
