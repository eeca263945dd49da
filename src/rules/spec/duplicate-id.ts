import repeatedNumbers from '../../artifacts/blueprint/repeated-numbers.reader.ts';
import { place } from '../../core/range.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'spec/duplicate-id',
  severity: 'warning',
  summary: 'Two rules, requirements or user stories of a spec have the same id.',
  explanation:
    'Stories and tasks cite them by id, so one of the two is easily never built. This covers sibling headings such as ' +
    '`Rule 3`, `Requirement 3` and `User Story 2`, and list items such as `**FR-001**:` within one main section. ' +
    'A later section may list the ids again.',
  *check({ project }) {
    for (const { path, facts } of project.all(repeatedNumbers)) {
      for (const { id, range, first } of facts.ids) {
        yield {
          at: place(path, range),
          message: `${id} is defined twice, so a citation of it could mean either.`,
          hint: 'Give this one an unused number, and update what cites it.',
          related: [{ ...place(path, first), message: `The first ${id}.` }],
        };
      }
    }
  },
});
