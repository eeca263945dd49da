import { defineRule } from '../define.ts';
import { reportFaults } from './shared/faults.ts';

export default defineRule({
  id: 'contract/placeholder',
  severity: 'warning',
  summary: "A template's placeholder is left in a document that is otherwise filled in.",
  explanation:
    'Placeholders are `<angle text>`, `TODO`, `TBD`, and a list of choices where one should be picked. They never ' +
    'reach a policy: an unfilled grant grants nothing, and an unfilled flag asks for approval. A template that ' +
    'nobody has filled in is not reported, nor are the choices in a schema.',
  check: ({ project }) => reportFaults(project, 'placeholder'),
});
