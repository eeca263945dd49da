import { Source } from '../../parse/source.ts';
import { below, folderOf, isTestData, nameOf } from '../../runtimes/paths.ts';
import type { Project } from '../project.ts';
import { homeOf, type SkillHome, skillsOf } from './skills.ts';

/** Markdown in a folder of skills that seems meant as a skill, and is not a SKILL.md. */
export interface LooseFile {
  path: string;
  home: SkillHome;
  /** Where it would load. */
  properPath: string;
  hasDescription: boolean;
}

const IN_SKILLS = /(^|\/)skills\/([^/]+\/)?[^/]+\.md$/;
const NOTES = /^(readme|index|license|changelog|contributing|agents|claude|gemini|_)/i;

export function looseFiles(project: Project): LooseFile[] {
  const skills = skillsOf(project);
  const folders = new Set(skills.map(({ folder }) => folder));
  return project.files.flatMap((path) => {
    if (!IN_SKILLS.test(path) || folders.has(folderOf(path)) || isTestData(path)) return [];
    const home = homeOf(project, path);
    if (!home || ![folderOf(path), folderOf(folderOf(path))].includes(home.folder)) return [];
    const isFlat = folderOf(path) === home.folder;
    const hasDescription = /^description:/m.test(new Source(path, project.raw(path) ?? '').frontmatter()?.yaml ?? '');
    const isGroup = !isFlat && skills.some(({ folder }) => below(folderOf(path), folder));
    if (isFlat ? NOTES.test(nameOf(path)) : !hasDescription || isGroup) return [];
    const isReferredTo = skills.some((skill) => project.raw(skill.path)?.includes(nameOf(path)));
    if (isReferredTo && !(isFlat && hasDescription)) return [];
    return [
      { path, home, hasDescription, properPath: `${isFlat ? path.replace(/\.md$/, '') : folderOf(path)}/SKILL.md` },
    ];
  });
}
