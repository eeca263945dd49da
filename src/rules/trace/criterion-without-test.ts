import { place } from '../../core/range.ts';
import { defineRule } from '../define.ts';
import { uncovered } from './shared/gaps.ts';

export default defineRule({
  id: 'trace/criterion-without-test',
  severity: 'warning',
  strict: true,
  summary: 'No test names an acceptance criterion.',
  explanation:
    'A test is a row of a test spec, a property that validates a requirement, or a task whose title speaks of tests; ' +
    'test code is not read. Spec Kit tags whole stories, so there the story is the unit. A feature in which no test ' +
    'names anything yet is left alone; `agentlint trace` shows its gaps.',
  check: ({ project }) =>
    uncovered(project, 'test').map((node) => ({
      at: place(node.file, node),
      message: `No test names ${node.label}, so nothing shows that it is met.`,
      hint: 'Name it in the test that covers it, or add one.',
      cause: node.file,
    })),
});
