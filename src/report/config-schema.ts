import * as z from 'zod';
import { configSchema } from '../config/schema.ts';
import { globList, LEVELS } from '../config/sections/lint.ts';
import { optionsSchema } from '../lint/rule-options.ts';
import { selectorsOf } from '../lint/settings.ts';
import type { Kind } from '../project/define.ts';
import type { Rule } from '../rules/define.ts';

function ruleSettings(rules: readonly Rule[]): z.ZodType {
  const level = z.enum(LEVELS).meta({ id: 'level' });
  const settings = selectorsOf(rules).map((selector) => {
    const rule = rules.find(({ id }) => id === selector);
    const schema = optionsSchema(rule);
    const options = schema instanceof z.ZodObject ? schema.shape : {};
    const setting = z.union([level, z.strictObject({ severity: level.optional(), ...options })]);
    return [selector, setting.optional().describe(rule?.summary ?? 'Every rule of this family.')];
  });
  return z.strictObject(Object.fromEntries(settings)).meta({ id: 'rules', patternProperties: { '^custom/': {} } });
}

/** The JSON Schema of agentlint.config.yaml: its one definition, with the rule ids, options, kinds and targets filled in. */
export function configJsonSchema(rules: readonly Rule[], kinds: readonly Kind[], targets: readonly string[]): object {
  const { shape } = configSchema;
  const settings = ruleSettings(rules);
  const globs = kinds.map(({ id, globs }) => [id, globList.optional().describe(`By default: ${globs.join(', ')}`)]);
  const like = (original: z.ZodType, closed: z.ZodType): z.ZodType =>
    closed.optional().describe(original.description ?? '');
  const complete = configSchema.extend({
    artifacts: like(shape.artifacts, z.strictObject(Object.fromEntries(globs))),
    targets: like(shape.targets, z.array(z.enum(targets))),
    rules: like(shape.rules, settings),
    overrides: like(shape.overrides, z.array(shape.overrides.unwrap().element.extend({ rules: settings.optional() }))),
  });
  return z.toJSONSchema(complete.meta({ title: 'agentlint.config.yaml' }), { io: 'input', target: 'draft-7' });
}
