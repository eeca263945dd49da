import { globMatcher, type PathTest } from '../parse/glob.ts';
import type { Config } from './schema.ts';
import type { Level, RuleSettings } from './sections/lint.ts';

/** What the configuration says about one rule; its defaults are not applied. */
export interface RuleSetting {
  level?: Level;
  /** The rule is configured by its own id, not only by `family/*`. */
  named: boolean;
  options: Record<string, unknown>;
}

const matchers = new WeakMap<string[], PathTest>();

function matches(globs: string[], file: string): boolean {
  const matcher = matchers.get(globs) ?? globMatcher(globs);
  matchers.set(globs, matcher);
  return matcher(file);
}

/** The setting for one file, with the overrides that match it, or for the project as a whole. */
export function ruleSetting(config: Config, ruleId: string, file?: string): RuleSetting {
  const overrides = config.overrides.filter(({ files }) => file !== undefined && matches(files, file));
  return mergeSettings(ruleId, [config.rules, ...overrides.map(({ rules }) => rules)]);
}

export function mergeSettings(ruleId: string, layers: readonly RuleSettings[]): RuleSetting {
  const merged: RuleSetting = { named: false, options: {} };
  for (const layer of layers) {
    for (const key of [ruleId.replace(/\/.*/, '/*'), ruleId]) {
      const setting = layer[key];
      if (setting === undefined) continue;
      const { severity, ...options } = typeof setting === 'string' ? { severity: setting } : setting;
      merged.level = severity ?? merged.level;
      merged.named ||= key === ruleId;
      Object.assign(merged.options, options);
    }
  }
  return merged;
}
