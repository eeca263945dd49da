import { ignoredPaths } from '../artifacts/classify.ts';
import { compareFindings, type Finding } from '../core/finding.ts';
import type { Rule } from '../rules/define.ts';
import { RULES } from '../rules/registry.ts';
import { type RunContext, runRule } from './run-rules.ts';
import { familyOf, selectRules, validateRuleSettings } from './settings.ts';

export interface LintOptions {
  /** Rule ids or families; all rules if empty. */
  only?: readonly string[];
  /** Rules beyond the built-in ones. */
  extraRules?: readonly Rule[];
}

/** Every finding in the project, sorted. */
export async function lint(context: RunContext, { only = [], extraRules = [] }: LintOptions = {}): Promise<Finding[]> {
  const { project } = context;
  const known = [...RULES, ...extraRules];
  validateRuleSettings(project.config, known);
  const rules = only.length > 0 ? selectRules(known, only) : known;
  for (const file of project.candidates.keys()) project.kindsOf(file);

  // The file rules report what the others could not read, so they come last.
  const isFileRule = (id: string): boolean => familyOf(id) === 'file';
  const ordered = rules.toSorted((a, b) => Number(isFileRule(a.id)) - Number(isFileRule(b.id)));
  const reported: Finding[][] = [];
  for (const rule of ordered) reported.push(await runRule(rule, context, only.includes(rule.id)));

  const isIgnored = ignoredPaths(project.config);
  return reported
    .flat()
    .filter(({ file, rule }) => !isIgnored(file) && (isFileRule(rule) || !project.problems.has(file)))
    .sort(compareFindings);
}
