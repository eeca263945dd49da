import type { ZodType } from 'zod';
import type { OptionTypes } from './option-types.ts';
import defer * as types from './option-types.ts';
import { ruleSetting } from './rule-settings.ts';
import type { Config } from './schema.ts';
import { validate } from './validate.ts';

interface Bounds {
  min: number;
  max: number;
}

function bounds(unit: string, min: number, max: number): (z: OptionTypes) => ZodType<Bounds> {
  return (z) =>
    z.strictObject({
      min: z.int().min(0).default(min).describe(`With fewer ${unit} than this, a prompt gets a note.`),
      max: z.int().min(1).default(max).describe(`The most ${unit} that a prompt may have.`),
    });
}

/** The options of two rules, which `agentgen render --target prompts` obeys as well. */
export const PROMPT_BUDGETS = {
  'prompt/line-budget': bounds('non-blank lines', 30, 50),
  'prompt/rule-count': bounds('rules', 5, 7),
};

export type PromptBudget = keyof typeof PROMPT_BUDGETS;

/** The upper bound for one prompt file. There is none where the rule is off. */
export function promptLimit(config: Config, budget: PromptBudget, file: string): number {
  const { level, options } = ruleSetting(config, budget, file);
  if (level === 'off') return Number.POSITIVE_INFINITY;
  return validate(PROMPT_BUDGETS[budget](types.OPTION_TYPES), options, config.origin, ['rules', budget]).max;
}

export function howToRaise(needed: Partial<Record<PromptBudget, number>>): string {
  const settings = Object.entries(needed).map(([budget, max]) => `${budget}: { max: ${max} }`);
  return `raise the bound in agentlint.config.yaml with \`rules: { ${settings.join(', ')} }\``;
}
