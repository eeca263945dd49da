import type { Project } from '../../artifacts/project.ts';
import { homeOf, type Skill, skillsOf } from '../../artifacts/skills/skills.ts';
import type { Report } from '../../core/finding.ts';
import { place } from '../../core/range.ts';
import { Source } from '../../parse/source.ts';
import { AGENT_SKILLS } from '../../runtimes/agent-skills.ts';
import { below, folderOf, nameOf } from '../../runtimes/paths.ts';
import { sourcesOn } from '../../runtimes/sources.ts';
import { defineRule } from '../define.ts';
import { skillReader } from './shared/wording.ts';

const NOTES = /^(readme|index|license|changelog|contributing|agents|claude|gemini|_)/i;

/** Markdown in a folder of skills that belongs to no skill. */
function* looseFiles(project: Project, skills: readonly Skill[]): Iterable<Report> {
  const folders = new Set(skills.map(({ folder }) => folder));
  for (const path of project.files) {
    if (!/(^|\/)skills\/([^/]+\/)?[^/]+\.md$/.test(path) || folders.has(folderOf(path))) continue;
    const home = homeOf(project, path);
    const rest = home && below(home.folder, path)?.split('/');
    if (!home || !rest || rest.length > 2 || /(^|\/)(fixtures|__fixtures__|testdata)\//.test(path)) continue;
    const isFlat = rest.length === 1;
    const isDescribed = /^description:/m.test(new Source(path, project.raw(path) ?? '').frontmatter()?.yaml ?? '');
    if (isFlat ? NOTES.test(nameOf(path)) : !isDescribed || skills.some(({ folder }) => below(folderOf(path), folder)))
      continue;
    const isReferredTo = skills.some((skill) => project.text(skill.path)?.includes(nameOf(path)));
    if (isReferredTo && !(isFlat && isDescribed)) continue;
    yield {
      at: place(path),
      severity: isDescribed ? undefined : 'warning',
      message: `This file is not a SKILL.md in a folder of its own, so ${skillReader({ home })} does not load it as a skill.`,
      hint: `Move it to ${isFlat ? path.replace(/\.md$/, '') : folderOf(path)}/SKILL.md.`,
    };
  }
}

export default defineRule({
  id: 'skill/misplaced',
  severity: 'error',
  summary: 'A skill is not at `NAME/SKILL.md` in a folder that its runtime reads.',
  explanation:
    'A loose Markdown file in the folder of skills, another file name or letter case, or a folder called `skill` ' +
    'is never found. A skill below a further folder is a warning where the runtime does not search that deep. ' +
    'READMEs, files inside another skill, and notes that a skill refers to are left alone.',
  links: [AGENT_SKILLS.source, ...sourcesOn('skills')],
  *check({ project }) {
    const skills = skillsOf(project);
    for (const skill of skills) {
      const { path, folder, home, misplaced } = skill;
      const reader = skillReader(skill);
      const proper = path.replace(/\/skill\//, '/skills/');
      if (misplaced === 'file-name' && (home || skill.header.present)) {
        yield {
          at: place(path),
          message: `The file is not named SKILL.md, in that letter case, so ${reader} does not find the skill.`,
          hint: 'Rename it to SKILL.md.',
        };
      } else if (misplaced === 'no-folder') {
        yield {
          at: place(path),
          message: `The skill has no folder of its own, so ${reader} does not find it.`,
          hint: `Move it to ${folder}/NAME/SKILL.md.`,
        };
      } else if (misplaced === 'too-deep' && home) {
        const orName = home.plugin
          ? `, or add "./${below(home.base, folderOf(folder))}" to "skills" in the plugin's manifest`
          : '';
        yield {
          at: place(path),
          severity: 'warning',
          message: `The skill is more than one folder below ${home.folder}, so ${reader} does not find it.`,
          hint: `Move it to ${home.folder}/${nameOf(folder)}${orName}.`,
          cause: folderOf(folder),
        };
      } else if (!home && homeOf(project, proper)) {
        yield {
          at: place(path),
          message: 'The folder is called "skill", not "skills", so no runtime finds the skill.',
          hint: `Move it to ${proper}.`,
        };
      }
    }
    yield* looseFiles(project, skills);
  },
});
