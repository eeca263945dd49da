import { place } from '../../core/range.ts';
import assumptions from '../../specs/blueprint/assumptions.reader.ts';
import { governed, otherDialectsOption } from '../../specs/blueprint/governed.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'assumption/unlabelled',
  severity: 'warning',
  summary: 'A spec, story or plan assumes something without labelling it.',
  explanation:
    'Reviewers and later agents find assumptions by their label, and take everything else as agreed. ' +
    '`ASSUMPTION:`, `NOTE: Assuming`, an Assumptions heading and a lead-in such as `**Assumptions:**` all count.\n\n' +
    'Only precise forms are reported: "(assumes …)", a sentence that starts with "Assume", "we assume", and a story, ' +
    'plan, test, spec, design, feature or implementation that "assumes". Code, quotations, questions, ' +
    'Given/When/Then steps and words such as "probably" are left alone.',
  options: (z) => z.strictObject({ otherDialects: otherDialectsOption(z) }),
  *check({ project, options }) {
    for (const { path, facts } of governed(project, assumptions, options.otherDialects)) {
      for (const range of facts.unlabelled) {
        yield {
          at: place(path, range),
          message: 'This assumption has no label, so the next agent will take it for an agreed fact.',
          hint: 'Start it with "ASSUMPTION:", or move it under an Assumptions heading.',
        };
      }
    }
  },
});
