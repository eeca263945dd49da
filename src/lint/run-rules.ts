import { remembered } from '../core/collections.ts';
import { type Finding, lowerSeverity, type Report } from '../core/finding.ts';
import { aroundFaultyFiles } from '../project/isolate.ts';
import type { Project } from '../project/project.ts';
import type { Inputs, Rule } from '../rules/define.ts';
import { familyOf, isCustom } from '../rules/selectors.ts';
import { isArchived, saysArchived } from './archives.ts';
import { type InputSource, inputsFor } from './inputs.ts';
import { optionsFor } from './rule-options.ts';
import { type Effective, effectiveSetting } from './settings.ts';

export interface RunContext {
  project: Project;
  inputs?: InputSource;
}

/** In an archive a finding is a note, unless it is about a secret, generated output or a team's own rule. */
function isSpared(project: Project, { id, findsSecrets }: Rule, file: string): boolean {
  if (findsSecrets || isCustom(id) || familyOf(id) === 'generated') return false;
  return (
    isArchived(file) || (file.endsWith('.md') && project.candidates.has(file) && saysArchived(project.text(file) ?? ''))
  );
}

/**
 * A rule's findings; undefined if it is off everywhere or lacks an input. A rule sees the whole project with one set of
 * options. Where overrides give it several, it runs once for each, and every file keeps the findings of its own.
 */
export async function runRule(
  rule: Rule,
  { project, inputs: source }: { project: Project; inputs?: Pick<InputSource, 'get'> },
  requested: boolean,
): Promise<Finding[] | undefined> {
  const { config, files } = project;
  const settings = new Map<string | undefined, Effective>();
  const settingFor = (file?: string): Effective =>
    remembered(settings, file, () => effectiveSetting(config, rule, file, requested));
  const isOverridden = config.overrides.some(({ rules }) => rule.id in rules || `${familyOf(rule.id)}/*` in rules);
  const active = [settingFor(), ...(isOverridden ? files.map(settingFor) : [])].filter(({ level }) => level !== 'off');
  const inputs = active.length > 0 ? await inputsFor(rule, source) : undefined;
  if (!inputs) return undefined;
  const findings: Finding[] = [];
  for (const variant of new Set(active.map(({ options }) => JSON.stringify(options)))) {
    const options = optionsFor(project, rule, JSON.parse(variant));
    const check = async (view: Project): Promise<Report[]> => [
      ...(await rule.check({ ...(inputs as Inputs), project: view, options })),
    ];
    for (const { at, ...report } of await (isCustom(rule.id) ? check(project) : aroundFaultyFiles(project, check))) {
      const { level, options: own } = settingFor(at.file);
      if (level === 'off' || JSON.stringify(own) !== variant) continue;
      const { file, line, column, endLine, endColumn } = at;
      const severity = isSpared(project, rule, at.file) ? 'info' : lowerSeverity(level, report.severity ?? level);
      findings.push({ ...report, rule: rule.id, severity, file, line, column, endLine, endColumn });
    }
  }
  return findings;
}
