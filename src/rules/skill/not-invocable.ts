import { invocationOf, readableSkills } from '../../artifacts/skills/skills.ts';
import { subagentsOf } from '../../artifacts/subagents/subagents.ts';
import { claude } from '../../runtimes/claude.ts';
import { nameOf } from '../../runtimes/paths.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'skill/not-invocable',
  severity: 'error',
  summary: 'Neither the model nor the user can invoke a skill.',
  explanation:
    '`disable-model-invocation: true` hides a skill from the model and `user-invocable: false` from the menu. ' +
    'With both, nothing can load it. A skill whose file another one tells the agent to read is left alone.',
  links: [claude.skills.format.source],
  *check({ project }) {
    const skills = readableSkills(project);
    for (const skill of skills) {
      const { byModel, byUser } = invocationOf(skill.fields);
      if (byModel || byUser || (skill.home?.owner && !skill.format.keys.includes('user-invocable'))) continue;
      const tail = `${nameOf(skill.folder)}/SKILL.md`;
      if (
        [...skills, ...subagentsOf(project)].some(
          ({ path }) => path !== skill.path && project.text(path)?.includes(tail),
        )
      )
        continue;
      yield {
        at: skill.fields.get('user-invocable').keyAt,
        message: `The skill is closed to both the model and the user, so ${skill.home?.owner?.name ?? 'a runtime'} never loads it.`,
        hint: 'Remove "user-invocable: false" or "disable-model-invocation: true".',
      };
    }
  },
});
