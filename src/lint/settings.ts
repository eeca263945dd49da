import { mergeSettings, type RuleSetting, ruleSetting } from '../config/rule-settings.ts';
import type { Config } from '../config/schema.ts';
import type { Level, RuleSettings } from '../config/sections/lint.ts';
import { errorAt, validate } from '../config/validate.ts';
import { UserError } from '../core/errors.ts';
import { didYouMean } from '../core/suggest.ts';
import type { DataPath } from '../parse/located.ts';
import type { Rule } from '../rules/define.ts';
import { familyOf, isCustom, selects } from '../rules/selectors.ts';
import { optionsSchema } from './rule-options.ts';

export function selectorsOf(rules: readonly Rule[]): string[] {
  return [...rules.map(({ id }) => id), ...new Set(rules.map(({ id }) => `${familyOf(id)}/*`))];
}

/** The rules that a command line names. */
export function selectRules(rules: readonly Rule[], selectors: readonly string[]): Rule[] {
  const unknown = selectors.find((selector) => !rules.some(({ id }) => selects(selector, id)));
  if (unknown !== undefined) {
    const sameName = rules.find(({ id }) => id.endsWith(`/${unknown}`))?.id;
    throw new UserError(`Unknown rule "${unknown}".`, { hint: didYouMean(sameName ?? unknown, selectorsOf(rules)) });
  }
  return rules.filter(({ id }) => selectors.some((selector) => selects(selector, id)));
}

/** Throws at the first rule or option in the configuration that does not exist or does not fit. */
export function validateRuleSettings(config: Config, rules: readonly Rule[]): void {
  const known = selectorsOf(rules);
  const layers: [DataPath, RuleSettings][] = [
    [['rules'], config.rules],
    ...config.overrides.map(({ rules }, index): [DataPath, RuleSettings] => [['overrides', index, 'rules'], rules]),
  ];
  for (const [base, layer] of layers) {
    for (const key of Object.keys(layer)) {
      const path = [...base, key];
      if (isCustom(key) && !known.includes('custom/*')) continue;
      if (!known.includes(key)) throw errorAt(config.origin, path, `Unknown rule "${key}".`, didYouMean(key, known));
      const { options } = mergeSettings(key, [config.rules, layer]);
      if (Object.keys(options).length === 0) continue;
      validate(optionsSchema(rules.find(({ id }) => id === key)), options, config.origin, path);
    }
  }
}

export interface Effective {
  level: Level;
  options: RuleSetting['options'];
}

/** How a rule applies to one file or to the project. `requested` rules were named by id on the command line. */
export function effectiveSetting(config: Config, rule: Rule, file?: string, requested = false): Effective {
  const { level, named, options } = ruleSetting(config, rule.id, file);
  // `family/*: warning` sets the severity of a family's rules without opting in to its rules of taste.
  const enabled = !rule.strict || config.preset === 'strict' || named || requested;
  return { level: enabled ? (level ?? rule.severity) : 'off', options };
}
