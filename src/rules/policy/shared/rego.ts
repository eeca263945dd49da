import type { Project } from '../../../artifacts/project.ts';
import type { Report } from '../../../core/finding.ts';
import { regoFindings } from '../../../policy/checks/rego.ts';
import { checkSystems } from '../../../policy/checks/run.ts';

/** The findings of a rule whose logic is in rego/checks/lint.rego. */
export function reportRego(project: Project, ruleId: string): Promise<Report[]> {
  return checkSystems(project, async (system) => (await regoFindings(system)).filter(({ rule }) => rule === ruleId));
}
