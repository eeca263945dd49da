import { place } from '../../core/range.ts';
import { defineRule } from '../define.ts';
import { lessonProblems } from './shared/problems.ts';

export default defineRule({
  id: 'lesson/repeat',
  severity: 'warning',
  summary: 'A lesson has the operation, error signature and prevention of an earlier one.',
  explanation:
    'The failure came back although its lesson was in the log, so the log is not where agents look in time. Letter ' +
    'case and spacing do not count. The same failure with another prevention is a new lesson.',
  *check({ project }) {
    for (const { at, repeats } of project.derive(lessonProblems)) {
      if (!repeats) continue;
      yield {
        at,
        message: `The lesson repeats line ${repeats.line}, which did not prevent the failure.`,
        hint: 'Delete this line, and turn the lesson into a rule with "agentgen lessons promote".',
        related: [{ ...place(at.file, repeats), message: 'The first time.' }],
        confidential: true,
      };
    }
  },
});
