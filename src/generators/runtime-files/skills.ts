import type { Project } from '../../artifacts/project.ts';
import { MANIFEST_FILE, manifestOf } from '../../artifacts/skill-catalogue/manifests.ts';
import { skillSources } from '../../artifacts/sources/packages.ts';
import type { SkillSource } from '../../artifacts/sources/skill.ts';
import { UserError } from '../../core/errors.ts';
import { count, listed, normalise } from '../../core/text.ts';
import type { SkillFormat } from '../../runtimes/define.ts';
import type { Output } from '../define.ts';
import { yaml } from '../quote.ts';
import { isFor, type Job } from './dialect.ts';
import { layoutOf } from './layout.ts';

const ENTRY = 'SKILL.md';
const SPEC_NAME = /^(?=.{1,64}$)[\p{Ll}\p{Lo}\p{N}]+(?:-[\p{Ll}\p{Lo}\p{N}]+)*$/u;

/** The source's own text, without our `targets` and with the `name` that most runtimes require. */
function entryText({ workspace }: Project, { id, name, origin }: SkillSource): string {
  const lines = normalise(workspace.read(origin.file) ?? '').split('\n');
  const targets = origin.data.ranges['/targets'];
  if (targets?.key) {
    const after = lines.findIndex((line, index) => index >= targets.value.endLine && /^[^\s\]]/.test(line));
    lines.splice(targets.key.line - 1, after - targets.key.line + 1);
  }
  const emptyName = name === undefined && origin.data.ranges['/name']?.key;
  if (name === undefined && !emptyName) lines.splice(1, 0, `name: ${yaml(id)}`);
  return lines.join('\n');
}

function warnOfLosses({ runtime, warn }: Job, format: SkillFormat, skill: SkillSource): void {
  const { id, name = id, description, settings, origin } = skill;
  const unread = Object.keys(settings).filter((key) => !format.keys.includes(key));
  if (unread.length > 0) warn(origin.file, `${runtime.name} does not know ${listed(unread.map((key) => `"${key}"`))}.`);
  if (format.strictName && (name !== id || !SPEC_NAME.test(name)))
    warn(
      origin.file,
      `${runtime.name} needs the name to be the folder's, in lower-case letters, digits and single hyphens.`,
    );
  const limit = format.description;
  const fields: Record<string, unknown> = { ...settings, description };
  if (limit && [...limit.keys.map((key) => fields[key] ?? '').join('')].length > limit.max) {
    const place = `${origin.file}:${origin.data.ranges['/description']?.value.line ?? 1}`;
    warn(
      place,
      `${runtime.name} ${limit.over === 'cut' ? 'cuts' : 'rejects'} a description past ${count(limit.max, 'character')}.`,
    );
  }
}

function copies(project: Project, skill: SkillSource, folder: string): Output[] {
  const { workspace } = project;
  const isManifest = (file: string): boolean => file === MANIFEST_FILE && !!manifestOf(project, skill.folder);
  return skill.files
    .filter((file) => !isManifest(file))
    .map((file) => {
      const source = `${skill.folder}/${file}`;
      const placed = { kind: 'file', path: `${folder}/${file}`, sources: [source] } as const;
      if (file === ENTRY) return { ...placed, content: entryText(project, skill) };
      const content = workspace.readBytes(source);
      if (!content) throw new UserError('This link leads nowhere, or out of the project.', { at: { file: source } });
      return { ...placed, content, executable: workspace.entry(source)?.executable };
    });
}

/** A runtime without skills gets an index in its block instead. */
export function planSkills(job: Job): Output[] {
  const { runtime, dialect, project } = job;
  const format = runtime.skills?.format;
  if (!format) return [];
  const folder = layoutOf(runtime, project.config).skills;
  return project
    .derive(skillSources)
    .filter((skill) => isFor(runtime, skill))
    .flatMap((skill) => {
      warnOfLosses(job, format, skill);
      return copies(project, skill, `${dialect.nestedSkills ? skill.base : ''}${folder}/${skill.id}`);
    });
}
