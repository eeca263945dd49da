import { type Place, place } from '../../core/range.ts';
import openspecDocument from '../../specs/dialects/openspec-document.kind.ts';
import { defineRule } from '../define.ts';

const TASK_LIST = /(?:^|\/)openspec\/changes\/[^/]+\/tasks\.md$/;
const ITEM = String.raw`^\s*(?:[-*+]|\d{1,9}[.)])`;
/** A checkbox holds one character at most. `- [1](url)` is a link. */
const TASK = new RegExp(String.raw`${ITEM}\s*\[\s*[^\]\s]?\s*\](?![([])`);
const LIST_ITEM = new RegExp(String.raw`${ITEM}\s+\S`);
/** `- [WIP] 1.2 Title`: a word in the box, and a task's number after it. */
const WORD_IN_BOX = new RegExp(String.raw`${ITEM}\s*\[([^\]]{2,20})\]\s+\**\d+\.\d`);

export default defineRule({
  id: 'spec/uncounted-task',
  severity: 'warning',
  summary: 'A task of an OpenSpec change has no checkbox that OpenSpec counts.',
  explanation:
    'OpenSpec tracks a change by the checkboxes in its `tasks.md`, and archives it without a word if none is open. ' +
    'This reports a list of tasks without any checkbox, and a numbered task with a word in its box, such as `[WIP]`. ' +
    'Plain items beside real tasks are notes, and are left alone.',
  links: ['https://github.com/Fission-AI/OpenSpec'],
  *check({ project }) {
    for (const { path } of project.all(openspecDocument).filter((each) => TASK_LIST.test(each.path))) {
      const lines = project.lines(path);
      const at = (index: number): Place =>
        place(path, { line: index + 1, column: 1, endLine: index + 1, endColumn: (lines[index]?.length ?? 0) + 1 });
      if (!lines.some((line) => TASK.test(line))) {
        const first = lines.findIndex((line) => LIST_ITEM.test(line));
        if (first < 0) continue;
        yield {
          at: at(first),
          message: 'No item of this list has a checkbox, so OpenSpec counts no tasks in the change.',
          hint: 'Write each task as "- [ ] 1.1 Title".',
        };
        continue;
      }
      for (const [index, line] of lines.entries()) {
        const word = TASK.test(line) ? undefined : WORD_IN_BOX.exec(line)?.[1];
        if (word === undefined) continue;
        yield {
          at: at(index),
          message: `"[${word}]" is no checkbox to OpenSpec, so it counts this task neither as open nor as done.`,
          hint: 'Write "[ ]" or "[x]", and put the word after the title.',
          cause: path,
        };
      }
    }
  },
});
