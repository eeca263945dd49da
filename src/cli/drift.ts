import type { Project } from '../artifacts/project.ts';
import type { Drift } from '../core/drift.ts';

export async function findDrift(_project: Project): Promise<Drift[]> {
  return [];
}
