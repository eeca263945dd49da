import { below, folderOf, nameOf } from '../../core/paths.ts';
import { FRONTMATTER } from '../../parse/markdown.ts';
import type { Project } from '../../project/project.ts';
import { isTestData } from '../../runtimes/paths.ts';
import { homeOf, type SkillHome, skillsOf } from './skills.ts';

/** Markdown in a folder of skills that seems meant as a skill, and is not a SKILL.md. */
export interface LooseFile {
  path: string;
  home: SkillHome;
  /** Where it would load. */
  properPath: string;
  hasDescription: boolean;
}

const IN_SKILLS = /(^|\/)skills\/([^/]+\/)?[^/]+\.(md|mdc|mdx|markdown|txt)$/;
/** `readme.md`, `_draft.md`, `TRUST-TIERS.md`, and anything that is not Markdown. */
const NOTES = /^(?:[Rr]eadme|[Ii]ndex)\.|^_|^[A-Z\d_-]+\.|(?<!\.md)$/;

export function looseFiles(project: Project): LooseFile[] {
  const skills = skillsOf(project);
  const folders = new Set(skills.map(({ folder }) => folder));
  const loose = project.files
    .filter((path) => IN_SKILLS.test(path))
    .flatMap((path) => {
      if (folders.has(folderOf(path)) || isTestData(path)) return [];
      const home = homeOf(project, path);
      if (!home || ![folderOf(path), folderOf(folderOf(path))].includes(home.folder)) return [];
      const isFlat = folderOf(path) === home.folder;
      const yaml = FRONTMATTER.exec(project.text(path) ?? '')?.[2] ?? '';
      const hasDescription = /^description:/m.test(yaml);
      const isNote = NOTES.test(nameOf(path)) && !(hasDescription && /^name:/m.test(yaml));
      const isGroup = !isFlat && skills.some(({ folder }) => below(folderOf(path), folder));
      if (isFlat ? isNote : !hasDescription || isGroup) return [];
      const isReferredTo = skills.some((skill) => project.raw(skill.path)?.includes(nameOf(path)));
      return isReferredTo && !(isFlat && hasDescription) ? [] : [{ path, home, hasDescription }];
    });
  return loose.map((each) => {
    const folder = folderOf(each.path);
    const isAlone = folder !== each.home.folder && loose.filter(({ path }) => folderOf(path) === folder).length === 1;
    const own = `${each.home.folder}/${nameOf(each.path).replace(/\.\w+$/, '')}`;
    return { ...each, properPath: `${isAlone ? folder : own}/SKILL.md` };
  });
}

/** Where an agent is started or instructed: the root, the tools' own folders, and scripts. */
const HANDS_OVER =
  /^(?:\.[\w-]+\/.+|(?:scripts?|bin|tools|ci)\/.+|[^/]+)\.(?:ya?ml|jsonc?|toml|mdc?|sh|ps1|py|[cm]?[jt]s)$|^(?:make|just)file$/i;
const MAX_BYTES = 200_000;

function handingFiles(project: Project): { path: string; text: string }[] {
  const { workspace } = project;
  const isSmall = (path: string): boolean =>
    workspace.entry(path)?.type === 'file' && (workspace.entry(path)?.size ?? 0) < MAX_BYTES;
  return project.files
    .filter(
      (path) =>
        HANDS_OVER.test(path) && !/(^|\/)(readme|changelog)[^/]*$|(^|\/)skills\/[^/]+$/i.test(path) && isSmall(path),
    )
    .map((path) => ({ path, text: new TextDecoder().decode(workspace.readBytes(path)) }));
}

/** A workflow, script or instruction that names this file by its path, and so works without its being a skill. */
export function userByPath(project: Project, path: string): string | undefined {
  return project.derive(handingFiles).find((each) => each.path !== path && each.text.includes(path))?.path;
}
