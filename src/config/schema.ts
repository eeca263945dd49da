import * as z from 'zod';
import { citationsKeys } from './sections/citations.ts';
import { defenseclawKeys } from './sections/defenseclaw.ts';
import { generateKeys } from './sections/generate.ts';
import { guardKeys } from './sections/guard.ts';
import { lintKeys } from './sections/lint.ts';
import { memoryKeys } from './sections/memory.ts';
import type { Origin } from './validate.ts';

export const configSchema = z.strictObject({
  version: z.literal(1).default(1).describe('The version of this format.'),
  ...lintKeys,
  ...citationsKeys,
  ...generateKeys,
  ...defenseclawKeys,
  ...guardKeys,
  ...memoryKeys,
});

export interface Config extends z.output<typeof configSchema> {
  /** For `errorAt`, where a name can be checked only against a catalogue of rules, kinds or targets. */
  origin: Origin;
}
