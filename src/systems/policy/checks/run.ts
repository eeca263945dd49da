import { groupBy } from '../../../core/collections.ts';
import type { Report } from '../../../core/finding.ts';
import type { Project } from '../../../project/project.ts';
import agentSystem from '../../documents/agent-system.kind.ts';
import defer * as policy from '../systems.ts';
import type { Check } from './sides.ts';

/**
 * Runs a check on each of the project's systems. A file that several share may serve each with another part, so a
 * finding in it stands only if all of them have it.
 */
export async function checkSystems(project: Project, check: Check): Promise<Report[]> {
  if (project.all(agentSystem).length === 0) return [];
  const systems = policy.agentSystems(project);
  const reports: Report[] = [];
  for (const system of systems) reports.push(...(await check(system)));
  const users = groupBy(
    systems.flatMap(({ files }) => files),
    (file) => file,
  );
  const alike = groupBy(reports, ({ at, message }) => `${at.file}:${at.line}:${at.column}:${message}`);
  return [...alike.values()].flatMap((same) =>
    same.slice(0, 1).filter(({ at }) => same.length >= (users.get(at.file)?.length ?? 1)),
  );
}
