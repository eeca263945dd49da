import { place } from '../../core/range.ts';
import { listed } from '../../core/text.ts';
import { defineRule } from '../define.ts';
import { storiesOf } from './shared/stories.ts';

export default defineRule({
  id: 'story/user-story-form',
  severity: 'warning',
  strict: true,
  summary: 'A story does not say who wants what, and why.',
  explanation:
    '"As a …, I want … so that …" gives an agent the purpose by which to settle what the criteria leave open. ' +
    'The parts may be emphasised or on separate lines, and "I need", "so" and "in order to" count too.',
  *check({ project }) {
    for (const { path, facts } of storiesOf(project)) {
      if (facts.missingParts.length === 0) continue;
      const parts = facts.missingParts.map((part) => `"${part}"`);
      yield {
        at: place(path, facts.title),
        message: `The story has no ${listed(parts, 'or')}, so an agent must guess whom it serves and why.`,
        hint: 'Open with "As a ROLE, I want CAPABILITY so that BENEFIT."',
      };
    }
  },
});
