import * as z from 'zod';
import { globList } from './lint.ts';

/** `REQ-{letters}-{number}`. A template, unlike a regular expression, cannot make a run hang. */
const ID_TEMPLATE = /^[\p{L}][\p{L}\d_.#-]*(?:\{(?:letters|number)\}[\p{L}\d_.#-]*){1,4}$/u;

const idPattern = z.strictObject({
  pattern: z
    .string()
    .regex(ID_TEMPLATE, 'expected a prefix and up to four of {number} and {letters}, as in "REQ-{letters}-{number}"')
    .describe('How the ids are written: {number} stands for digits and {letters} for capital letters.'),
  definedIn: globList.describe('The files that define them, each at the start of a heading, list item or table row.'),
});

export const citationsKeys = {
  citations: z
    .strictObject({
      ids: z.array(idPattern).default([]).describe("The team's own ids, which hold across the whole project."),
      aliases: z
        .record(z.string().trim().min(1), z.string().min(1))
        .default({})
        .describe('Names that stand for a document, as in "PRD section 4", each with its path from the root.'),
    })
    .prefault({})
    .describe('Ways of citing beyond the built-in dialects.'),
};
