import { commandsOf } from '../../agent-files/skills/commands.ts';
import { nameOf, splitAt } from '../../core/paths.ts';
import { place } from '../../core/range.ts';
import { RUNTIMES } from '../../runtimes/index.ts';
import { isSample, isTestData } from '../../runtimes/paths.ts';
import { defineLenientRule } from './shared/define.ts';

const SUFFIX = /\.(md|mdc|toml)$/;
/** What marks a file as a command, and not as a note or a part of one. */
const COMMAND_KEY = /^(?:---\r?\n(?:.*\r?\n){0,10}?description:|(?:.*\r?\n){0,10}?prompt ?=)/;

export default defineLenientRule({
  id: 'skill/unread-command',
  severity: 'warning',
  summary: "A slash command has another runtime's suffix.",
  explanation:
    'Gemini CLI finds only `.toml` files in its folder of commands, VS Code only `.prompt.md`, and the others only ' +
    '`.md`. A file with no `description` or `prompt`, one that a command names, and one that has a twin with the ' +
    'right suffix are left alone.',
  seenIn: ['claude', 'gemini'],
  links: RUNTIMES.flatMap(({ commands }) => commands?.source ?? []),
  *check({ project }) {
    const formats = RUNTIMES.flatMap(({ name, commands }) => (commands ? { name, ...commands } : []));
    for (const path of project.files.filter(
      (file) => /\/(commands?|prompts|workflows)\//.test(file) && SUFFIX.test(file),
    )) {
      const format = formats.find(({ folders }) => folders.some((folder) => splitAt(path, folder)));
      if (!format || path.endsWith(format.suffix) || isTestData(path) || isSample(path)) continue;
      const meant = path.replace(SUFFIX, format.suffix);
      if (project.workspace.entry(meant) || !COMMAND_KEY.test(project.text(path) ?? '')) continue;
      if (commandsOf(project).some((command) => project.text(command.path)?.includes(nameOf(path)))) continue;
      const isSameFormat = path.endsWith('.toml') === meant.endsWith('.toml');
      yield {
        at: place(path),
        message: `${format.name} finds only ${format.suffix} files here, so this is no command.`,
        hint: `${isSameFormat ? 'Rename it to' : 'Rewrite it as'} ${nameOf(meant)}.`,
      };
    }
  },
});
