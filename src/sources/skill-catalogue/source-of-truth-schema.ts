import * as z from 'zod';

const text = z.string('must be text');
const groupSchema = z.object(
  {
    id: text.min(1, 'must not be empty'),
    description: text.default(''),
    locations: z.array(text, 'must be a list of texts').default([]),
  },
  'must be an object',
);
export const groupsSchema = z.array(groupSchema, 'must be a list of groups');
export const fileSchema = z
  .object({ version: z.literal(1, 'must be 1').optional(), groups: groupsSchema }, 'must be an object or a list')
  .transform(({ groups }) => groups);

export type SourceGroup = z.output<typeof groupSchema>;
