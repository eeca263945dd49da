import { nameOf } from '../../core/paths.ts';
import { place } from '../../core/range.ts';
import { withCommas } from '../../core/text.ts';
import { characterCount } from '../../parse/characters.ts';
import type { Datum } from '../../parse/datum.ts';
import type { Header } from '../../parse/header.ts';
import type { Project } from '../../project/project.ts';
import { isSkillName, MAX_SKILL_NAME } from '../../runtimes/agent-skills.ts';
import type { SkillFormat, Skills } from '../../runtimes/parts/skills.ts';
import byteOrderMark from './byte-order-mark.reader.ts';
import { keyRefusals, type LoadFailure, readAs } from './refusal.ts';
import type { Skill } from './skills.ts';

/** What the specification holds against a skill's name. It completes "its name …". */
function specNameFault(fields: Datum, folder: string | undefined): string | undefined {
  const name = fields.get('name').text?.normalize('NFKC');
  if (!name) return undefined;
  if (characterCount(name) > MAX_SKILL_NAME) return `has more than ${MAX_SKILL_NAME} characters`;
  if (!isSkillName(name)) return 'is not lower-case words joined by single hyphens';
  return folder && name !== nameOf(folder).normalize('NFKC')
    ? `is not that of its folder, "${nameOf(folder)}"`
    : undefined;
}

export function descriptionLength(fields: Datum, { description }: SkillFormat): number {
  return (description?.keys ?? []).reduce((sum, key) => sum + characterCount(fields.get(key).text?.trim() ?? ''), 0);
}

/** Why a reader of this format drops a skill or command for its frontmatter. `folder` is the one that names it. */
export function headerRefusals(format: SkillFormat, path: string, header: Header, folder?: string): LoadFailure[] {
  const { fields, fault } = readAs(format, path, header);
  // Where the block is out of place, its opening line is all that the model would get.
  if (fault && (!format.optionalFrontmatter || fault.cause === 'fences'))
    return [{ cause: 'frontmatter', why: `its frontmatter ${fault.problem}`, at: place(path, fault.range) }];
  const refusals = [...keyRefusals(format, fields)];
  const nameFault = format.strictName && specNameFault(fields, folder);
  if (nameFault) refusals.push({ cause: 'name', why: `its name ${nameFault}`, at: fields.get('name').at });
  const { max = 0, over } = format.description ?? {};
  if (over === 'invalid' && descriptionLength(fields, format) > max) {
    const why = `its description has more than ${withCommas(max)} characters`;
    refusals.push({ cause: 'too-long', why, at: fields.get('description').keyAt });
  }
  return refusals;
}

/** Why a runtime that finds this SKILL.md drops it; empty if it loads. */
export function skillRefusals(
  project: Project,
  skill: Skill,
  { format, skipsLinkedFile }: Pick<Skills, 'format' | 'skipsLinkedFile'>,
): LoadFailure[] {
  const { path, header, folder, misplaced } = skill;
  const at = place(path);
  const refusals = header.present
    ? headerRefusals(format, path, header, misplaced === 'no-folder' ? undefined : folder)
    : [];
  if (!header.present && !format.optionalFrontmatter)
    refusals.push({ cause: 'missing-key', why: 'it has no frontmatter', at });
  if (format.refusesByteOrderMark && project.facts(byteOrderMark, path))
    refusals.push({ cause: 'byte-order-mark', why: 'it starts with a byte order mark', at });
  if (skipsLinkedFile && project.workspace.entry(path)?.link)
    refusals.push({ cause: 'link', why: 'SKILL.md is a symbolic link', at });
  return refusals;
}

/** Why a runtime does not find a file at this path below one of its folders of skills. */
export function whyNotFound(rest: string, isInner: boolean, skills: Skills): string | undefined {
  const folders = rest.split('/').slice(0, -1);
  if (nameOf(rest) !== 'SKILL.md') return 'it is not named SKILL.md';
  if (folders.length === 0) return skills.findsLooseSkill ? undefined : 'it has no folder of its own';
  if (folders.length > 1 && !skills.recursive) return 'it is more than one folder deep';
  if (folders.length > 1 && isInner && !skills.findsInnerSkills) return 'it is inside another skill';
  return skills.skipsDotFolders && folders.some((each) => each.startsWith('.'))
    ? 'its folder starts with a dot'
    : undefined;
}
