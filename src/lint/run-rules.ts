import { remembered } from '../core/collections.ts';
import { type Finding, lowerSeverity } from '../core/finding.ts';
import type { Rule, RuleContext } from '../rules/define.ts';
import { familyOf } from '../rules/selectors.ts';
import { type Effective, effectiveSetting } from './settings.ts';

export type RunContext = Omit<RuleContext<unknown>, 'options'>;

/**
 * A rule sees the whole project with one set of options. Where overrides give it several, it runs once for each,
 * and every file keeps the findings of the run with its own options.
 */
export async function runRule(rule: Rule, context: RunContext, requested: boolean): Promise<Finding[]> {
  const { config, files } = context.project;
  const settings = new Map<string | undefined, Effective>();
  const settingFor = (file?: string): Effective =>
    remembered(settings, file, () => effectiveSetting(config, rule, file, requested));
  const isOverridden = config.overrides.some(({ rules }) => rule.id in rules || `${familyOf(rule.id)}/*` in rules);
  const active = [settingFor(), ...(isOverridden ? files.map(settingFor) : [])].filter(({ level }) => level !== 'off');
  const findings: Finding[] = [];
  for (const variant of new Set(active.map(({ options }) => JSON.stringify(options)))) {
    const options = rule.options?.parse(JSON.parse(variant));
    for (const { at, ...report } of await rule.check({ ...context, options })) {
      const { level, options: own } = settingFor(at.file);
      if (level === 'off' || JSON.stringify(own) !== variant) continue;
      const { file, line, column, endLine, endColumn } = at;
      const severity = lowerSeverity(level, report.severity ?? level);
      findings.push({ ...report, rule: rule.id, severity, file, line, column, endLine, endColumn });
    }
  }
  return findings;
}
