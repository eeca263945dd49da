import * as z from 'zod';

const text = z.string('must be text').trim().min(1, 'must not be empty');
const texts = z.array(text, 'must be a list of texts').default([]);
const BUDGET_ERROR = 'must be "small", "normal", "large" or a number of tokens';

/** Open, because other tools keep keys of their own in the same file. */
export const manifestSchema = z.object(
  {
    id: text.optional(),
    name: text.optional(),
    summary: text.optional(),
    triggers: texts,
    roles: texts,
    capabilities: texts,
    riskAreas: texts,
    paths: texts,
    sourceGroups: texts,
    evidence: texts,
    entry: text.optional(),
    assets: texts,
    loadBudget: z
      .union([z.enum(['small', 'normal', 'large']), z.int().positive(BUDGET_ERROR)], BUDGET_ERROR)
      .default('normal'),
  },
  'must be an object',
);

export type SkillManifest = z.output<typeof manifestSchema>;

export const MANIFEST_KEYS = Object.keys(manifestSchema.shape);

export function emptyManifest(): SkillManifest {
  return manifestSchema.parse({});
}
