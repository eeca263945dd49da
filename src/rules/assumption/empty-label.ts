import assumptions from '../../artifacts/blueprint/assumptions.reader.ts';
import { place } from '../../core/range.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'assumption/empty-label',
  severity: 'warning',
  summary: 'An assumption label has no statement after it.',
  explanation:
    'The label says that something was assumed, and nobody can check what. A label that introduces a list, a table ' +
    'or a quotation is not empty, and neither is one that a sentence merely mentions.',
  *check({ project }) {
    for (const { path, facts } of project.all(assumptions)) {
      for (const range of facts.empty) {
        yield {
          at: place(path, range),
          message: 'The label is empty, so nobody can tell what was assumed.',
          hint: 'Write the assumption after the label, or remove the label.',
        };
      }
    }
  },
});
