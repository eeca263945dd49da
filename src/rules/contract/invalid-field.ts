import { defineRule } from '../define.ts';
import { reportFaults } from './shared/faults.ts';

export default defineRule({
  id: 'contract/invalid-field',
  severity: 'error',
  summary: 'A field of an agent system document is missing, misspelt, of the wrong shape or not one of its choices.',
  explanation:
    'Where a decision depends on the field, as with a tier, an id, a flag or a list of names, it is an error and ' +
    'no bundle is written. Otherwise it is a warning. Keys of your own are welcome, unless one is a letter or two ' +
    'away from a field that is missing.',
  check: ({ project }) => reportFaults(project, 'value'),
});
