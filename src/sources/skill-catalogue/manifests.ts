import { posix } from 'node:path';
import { UserError } from '../../core/errors.ts';
import { listed } from '../../core/text.ts';
import type { Project } from '../../project/project.ts';
import manifestKind from './manifest.kind.ts';
import type { SkillManifest } from './manifest-schema.ts';

export const MANIFEST_FILE = 'manifest.json';

/** The manifest in a skill's folder, if it has one. Throws `UserError` if it is unusable. */
export function manifestOf(project: Project, folder: string): SkillManifest | undefined {
  const file = `${folder}/${MANIFEST_FILE}`;
  const facts = project.facts(manifestKind, file);
  const problem = project.problems.get(file) ?? facts?.problems[0];
  if (!problem) return facts?.manifest;
  throw new UserError(problem.message.replace(/\.?$/, '.'), { at: { file, line: problem.range.line } });
}

/** For a skill index, such as "the task mentions lint or sast; it touches `db/**`". Empty if there are none. */
export function activationCriteria(manifest: SkillManifest): string {
  const criteria: [string, string[]][] = [
    ['the task mentions', manifest.triggers],
    ['it touches', manifest.paths.filter((glob) => !glob.startsWith('!')).map((glob) => `\`${glob}\``)],
    ['it calls for', manifest.capabilities],
    ['it bears on', manifest.riskAreas],
    ['your role is', manifest.roles],
  ];
  return criteria
    .filter(([, values]) => values.length > 0)
    .map(([lead, values]) => `${lead} ${listed(values, 'or')}`.replace(/\s+/g, ' '))
    .join('; ');
}

/**
 * The file that a manifest's `entry` or asset names, if it exists. The path may start at the skill's folder, at the
 * folder that holds `skills/`, or at the project's root.
 */
export function bundledPath(project: Project, folder: string, written: string): string | undefined {
  return [folder, posix.join(folder, '../..'), '']
    .map((base) => posix.join(base, written.replaceAll('\\', '/')))
    .find((path) => project.workspace.entry(path) && project.workspace.realPath(path) !== undefined);
}
