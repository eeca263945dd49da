import { place } from '../../core/range.ts';
import { defineRule } from '../define.ts';
import { uncovered } from './shared/gaps.ts';

export default defineRule({
  id: 'trace/requirement-without-task',
  severity: 'warning',
  strict: true,
  summary: 'No task names a requirement.',
  explanation:
    'An agent works through the tasks, so what no task names may never be built. This covers the requirements and ' +
    'user stories of Spec Kit and the criteria of Kiro and BMAD. A feature in which no task names anything yet is ' +
    'left alone; `agentlint trace` shows its gaps.',
  check: ({ project }) =>
    uncovered(project, 'task').map((node) => ({
      at: place(node.file, node),
      message: `No task names ${node.label}, so it may never be built.`,
      hint: 'Name it in the task that implements it, or add one.',
      cause: node.file,
    })),
});
