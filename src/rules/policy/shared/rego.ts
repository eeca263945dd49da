import type { Report } from '../../../core/finding.ts';
import type { Project } from '../../../project/project.ts';
import defer * as rego from '../../../systems/policy/checks/rego.ts';
import { checkSystems } from '../../../systems/policy/checks/run.ts';

/** The findings of a rule whose logic is in rego/checks/lint.rego. */
export function reportRego(project: Project, ruleId: string): Promise<Report[]> {
  return checkSystems(project, async (system) =>
    (await rego.regoFindings(system)).filter(({ rule }) => rule === ruleId),
  );
}
