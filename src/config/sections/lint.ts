import * as z from 'zod';

export const LEVELS = ['off', 'info', 'warning', 'error'] as const;
export type Level = (typeof LEVELS)[number];

export const globList = z.union(
  [
    z.array(z.string().min(1)),
    z
      .string()
      .min(1)
      .transform((glob) => [glob]),
  ],
  {
    error: 'expected a glob or a list of globs',
  },
);

const level = z.enum(LEVELS);
const ruleSetting = z.union([level, z.looseObject({ severity: level.optional() })], {
  error: 'expected off, info, warning or error, or a map of "severity" and options',
});
const rules = z
  .record(z.string(), ruleSetting)
  .default({})
  .describe('By rule id or "family/*": a severity, or a map of "severity" and the options of the rule.');

export type RuleSettings = z.output<typeof rules>;

export const lintKeys = {
  preset: z.enum(['recommended', 'strict']).default('recommended').describe('"strict" adds the rules of taste.'),
  ignore: globList.default([]).describe('Files that are not checked. Citations can still point at them.'),
  artifacts: z.record(z.string(), globList).default({}).describe('By kind: globs that replace its conventional ones.'),
  rules,
  overrides: z
    .array(z.strictObject({ files: globList, rules }))
    .default([])
    .describe('Rule settings for some paths. Later entries win.'),
  baseline: z.string().min(1).default('agentlint.baseline.json').describe('The file of accepted findings.'),
};
