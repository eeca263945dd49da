import * as z from 'zod';

/** The parts of zod that describe a rule's options. A rule is handed them, so that it loads without zod. */
export const OPTION_TYPES = {
  array: z.array,
  boolean: z.boolean,
  enum: z.enum,
  int: z.int,
  strictObject: z.strictObject,
  string: z.string,
};

export type OptionTypes = typeof OPTION_TYPES;
