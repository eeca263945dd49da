import { groupBy } from '../core/collections.ts';
import { nameOf } from '../core/paths.ts';
import type { Project } from './project.ts';

const byName = (project: Project): Map<string, string[]> =>
  groupBy(project.files, (file) => nameOf(file).toLowerCase());

/** The project's files that have the last step of a path for their name, in any letter case. */
export function namesakes(project: Project, path: string): readonly string[] {
  return project.derive(byName).get(nameOf(path).toLowerCase()) ?? [];
}
