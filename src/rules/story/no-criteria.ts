import { place } from '../../core/range.ts';
import { defineRule } from '../define.ts';
import { storiesOf } from './shared/stories.ts';

export default defineRule({
  id: 'story/no-criteria',
  severity: 'warning',
  summary: 'A user story has no acceptance criteria.',
  explanation:
    'The agent that writes the tests has nothing to test against, and will invent it. Criteria count in any form: ' +
    'text under their heading, ids, Given/When/Then, a checklist or a numbered list. A file without "As a …, I want …" ' +
    'may be a stub or in another language, and is left alone.',
  *check({ project }) {
    for (const { path, facts } of storiesOf(project)) {
      if (facts.hasCriteria || facts.missingParts.length > 1) continue;
      yield {
        at: place(path, facts.title),
        message: 'The story has no acceptance criteria, so nothing says when it is done.',
        hint: 'List them under "## Acceptance Criteria".',
      };
    }
  },
});
