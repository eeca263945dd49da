import { unreadFiles } from '../../artifacts/settings/files.ts';
import { place } from '../../core/range.ts';
import { sourcesOn } from '../../runtimes/sources.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'hook/unread-file',
  severity: 'error',
  summary: 'Hooks are in a file that their runtime never reads.',
  explanation:
    "A project's hooks for Claude Code and Gemini CLI belong under `hooks` in settings.json. A separate " +
    "hooks.json exists only in plugins, and one that a plugin's manifest points at is left alone.",
  links: sourcesOn('hooks'),
  *check({ project }) {
    for (const { runtime, content } of unreadFiles(project, 'hooks')) {
      yield {
        at: place(content.file),
        message: `${runtime.name} never reads this file, so none of its hooks run.`,
        hint: `Move them under "hooks" in ${runtime.hooks?.file}.`,
      };
    }
  },
});
