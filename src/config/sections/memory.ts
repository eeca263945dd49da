import * as z from 'zod';
import { insideProject } from './generate.ts';

export const memoryKeys = {
  decisions: z
    .strictObject({
      folder: insideProject
        .optional()
        .describe('Where "decisions add" writes. By default the folder that has records, or else docs/decisions.'),
      taxonomy: insideProject
        .optional()
        .describe('The file that lists the tags. By default the nearest TAXONOMY.md or .semantic/TAXONOMY.md.'),
    })
    .prefault({})
    .describe('Where decision records and their vocabulary are kept.'),
};
