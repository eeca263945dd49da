import { defineRule } from '../define.ts';
import { reportProblems } from './shared/problems.ts';

export default defineRule({
  id: 'file/unreadable',
  severity: 'error',
  summary: 'A file cannot be opened, or is not UTF-8 text.',
  explanation:
    'Agent runtimes read their files as UTF-8, so one saved as UTF-16 or in a legacy code page reaches the model ' +
    'garbled. No other rule runs on the file, and citations into it are taken on trust.',
  check: ({ project }) =>
    reportProblems(project, 'unreadable', 'Save it as UTF-8 and make it readable, or add it to "ignore".'),
});
