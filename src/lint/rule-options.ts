import type { ZodType } from 'zod';
import defer * as types from '../config/option-types.ts';
import type { Project } from '../project/project.ts';
import type { Rule } from '../rules/define.ts';
import { isCustom } from '../rules/selectors.ts';

/** For a rule without options, it accepts only an empty map. */
export function optionsSchema(rule: Pick<Rule, 'options'> | undefined): ZodType {
  return rule?.options?.(types.OPTION_TYPES) ?? types.OPTION_TYPES.strictObject({});
}

/** The configured options with their defaults. Loading zod would take a twentieth of a check, so they are cached. */
export function optionsFor(project: Project, rule: Rule, configured: unknown): unknown {
  if (!rule.options) return undefined;
  const parse = (): unknown => optionsSchema(rule).parse(configured, { jitless: true });
  return isCustom(rule.id) ? parse() : project.cached('options', [rule.id, configured], parse);
}
