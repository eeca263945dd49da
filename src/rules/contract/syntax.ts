import { defineRule } from '../define.ts';
import { reportFaults } from './shared/faults.ts';

export default defineRule({
  id: 'contract/syntax',
  severity: 'error',
  summary: 'The YAML of a contract, manifest, guardrail, role card, boundary or topology does not parse.',
  explanation:
    'Nothing in the block can be checked, and no bundle is written. Until it parses, other rules do not report ' +
    'names as undefined. Broken YAML that is not one of these artifacts is left alone.',
  check: ({ project }) => reportFaults(project, 'syntax'),
});
