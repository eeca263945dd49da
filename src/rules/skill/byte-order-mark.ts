import byteOrderMark from '../../agent-files/skills/byte-order-mark.reader.ts';
import { commandsOf } from '../../agent-files/skills/commands.ts';
import { skillsOf } from '../../agent-files/skills/skills.ts';
import { subagentsOf } from '../../agent-files/subagents/subagents.ts';
import { place } from '../../core/range.ts';
import { claude } from '../../runtimes/claude/record.ts';
import { defineLenientRule } from './shared/define.ts';
import { verdictsOn } from './shared/verdicts.ts';

const HINT = 'Save it as UTF-8 without one.';

export default defineLenientRule({
  id: 'skill/byte-order-mark',
  severity: 'warning',
  summary: 'A skill, subagent or slash command starts with a byte order mark.',
  explanation:
    'Codex finds no frontmatter after the mark, and skips the skill. Claude Code did the same with skills, subagents ' +
    'and commands before version 2.1.239, so in its folders this is info. Some Windows editors add the mark when they save.',
  seenIn: ['codex'],
  links: ['https://code.claude.com/docs/en/changelog'],
  *check({ project }) {
    for (const skill of skillsOf(project)) {
      for (const { at, whoSkips } of verdictsOn(project, skill, 'byte-order-mark'))
        yield { at, message: `The file starts with a byte order mark, so ${whoSkips} the skill.`, hint: HINT };
    }
    const paths = [
      ...skillsOf(project).filter(({ home }) => home?.owner === claude),
      ...subagentsOf(project).filter(({ runtime }) => runtime === claude),
      ...commandsOf(project).filter(({ runtime }) => runtime === claude),
    ].map(({ path }) => path);
    for (const path of paths.filter((each) => project.facts(byteOrderMark, each))) {
      yield {
        at: place(path),
        severity: 'info',
        message: `The file starts with a byte order mark, so ${claude.name} before 2.1.239 skips it.`,
        hint: HINT,
      };
    }
  },
});
