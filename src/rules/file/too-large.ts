import { defineRule } from '../define.ts';
import { reportProblems } from './shared/problems.ts';

export default defineRule({
  id: 'file/too-large',
  severity: 'error',
  summary: 'A file is over the size limit of 2 MiB.',
  explanation:
    'A file of this size would hold up every run and is more than an agent can read. No other rule runs on it, ' +
    'and citations into it are taken on trust.',
  check: ({ project }) => reportProblems(project, 'too-large', 'Split the file, or add it to "ignore".'),
});
