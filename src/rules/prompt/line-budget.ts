import { howToRaise, PROMPT_BUDGETS } from '../../config/prompt-budget.ts';
import { place } from '../../core/range.ts';
import { count } from '../../core/text.ts';
import prompts from '../../specs/blueprint/prompt.kind.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'prompt/line-budget',
  severity: 'error',
  summary: 'A runtime prompt is outside its budget of non-blank lines.',
  explanation:
    'A runtime prompt is paid for on every run. Over the budget is an error, shown at the first line too many. ' +
    'Under it is only a note: a short prompt may be complete, and should never be padded.',
  options: PROMPT_BUDGETS['prompt/line-budget'],
  *check({ project, options: { min, max } }) {
    for (const { path, facts } of project.all(prompts)) {
      const { length } = facts.nonBlankLines;
      const line = facts.nonBlankLines[max];
      const has = `The prompt has ${count(length, 'non-blank line')}`;
      if (line !== undefined) {
        const width = project.lines(path)[line - 1]?.length ?? 0;
        yield {
          at: place(path, { line, column: 1, endLine: line, endColumn: width + 1 }),
          message: `${has}; the budget is ${max}, and every run pays for the rest.`,
          hint: `Move ${count(length - max, 'line')} of background into the agent spec, or ${howToRaise({ 'prompt/line-budget': length })}.`,
        };
      } else if (length < min && min <= max) {
        yield {
          at: place(path, facts.opening),
          severity: 'info',
          message: `${has}, fewer than the usual ${min} to ${max}.`,
          hint: 'Check that it names every input and output. If it does, leave it short.',
        };
      }
    }
  },
});
