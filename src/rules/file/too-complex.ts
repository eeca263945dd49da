import { defineRule } from '../define.ts';
import { reportProblems } from './shared/problems.ts';

export default defineRule({
  id: 'file/too-complex',
  severity: 'error',
  summary: 'A file is past the limit on nesting, blocks, delimiters or YAML aliases.',
  explanation:
    'A few kilobytes of nested quotes, asterisks or aliases can keep a parser busy for minutes. Such a file is ' +
    'refused before it is parsed. Text inside a code fence does not count.',
  check: ({ project }) =>
    reportProblems(project, 'too-complex', 'Put pasted data in a code fence, or add the file to "ignore".'),
});
