import { commandsReadAsSkills } from '../../agent-files/skills/commands.ts';
import shownCommands from '../../agent-files/skills/shown-commands.reader.ts';
import { skillsOf } from '../../agent-files/skills/skills.ts';
import { place } from '../../core/range.ts';
import { claude } from '../../runtimes/claude/record.ts';
import { defineLenientRule } from './shared/define.ts';

const EFFECT = 'when the skill is invoked, and the skill does not load unless that is allowed and succeeds';

export default defineLenientRule({
  id: 'skill/accidental-command',
  severity: 'warning',
  summary: 'Claude Code runs text that a skill or slash command only shows.',
  explanation:
    'Claude Code runs a command in backticks that follows white space and `!`, and puts its output into the skill. It ' +
    'does so in a code span and in a fenced example too. In a fence of Markdown or YAML that may be a template to ' +
    'fill in, so with `allowed-tools` for the shell it is info. A code span that only ends in a space and `!` is info: ' +
    'users reported that versions up to May 2026 ran the text after it, and 2.1.358 does not.',
  seenIn: ['claude'],
  links: [claude.skills.format.source, 'https://github.com/anthropics/claude-code/issues/55574'],
  *check({ project }) {
    const files = [...skillsOf(project).filter(({ home }) => home?.owner === claude), ...commandsReadAsSkills(project)];
    for (const { path, fields } of files) {
      const shown = project.facts(shownCommands, path) ?? [];
      if (shown.length === 0) continue;
      const allowsShell = fields
        .get('allowed-tools')
        .strings()
        .some(({ text }) => /\bBash\b/.test(text));
      for (const { range, within } of shown) {
        const isPast = within === 'span-end';
        yield {
          at: place(path, range),
          severity: isPast || (within === 'example' && allowsShell) ? 'info' : undefined,
          message: isPast
            ? `Older versions of ${claude.name} run the text after this "!" as a command ${EFFECT}.`
            : `${claude.name} runs this example as a command ${EFFECT}.`,
          hint: isPast
            ? 'Remove the space before the "!".'
            : 'Move the example into a file beside SKILL.md, where nothing is run.',
        };
      }
    }
  },
});
