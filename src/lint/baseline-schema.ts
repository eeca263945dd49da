import * as z from 'zod';

export const FORMAT_VERSION = 1;

export const baselineSchema = z.object({
  version: z.literal(FORMAT_VERSION),
  findings: z.array(z.object({ file: z.string(), rule: z.string(), message: z.string(), lineHash: z.string() })),
});
