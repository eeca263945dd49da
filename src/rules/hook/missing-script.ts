import type { Report } from '../../core/finding.ts';
import { below, nameOf } from '../../core/paths.ts';
import { isGitIgnored } from '../../parse/gitignore.ts';
import { isInSubmodule } from '../../parse/gitmodules.ts';
import { CLAUDE_PLUGINS } from '../../runtimes/claude-plugins.ts';
import { sourcesOn } from '../../runtimes/sources.ts';
import { defineRule } from '../define.ts';
import { effectOfFailure } from './shared/failure.ts';
import { hookScripts } from './shared/scripts.ts';

const INSTALLED = /(^|\/)(node_modules|\.?venv|vendor)\//;

export default defineRule({
  id: 'hook/missing-script',
  severity: 'error',
  summary: 'A hook runs a script that is not there.',
  explanation:
    'In Claude Code and Codex, the tool call that the hook was meant to check goes ahead. Gemini CLI and Copilot ' +
    "CLI deny it instead, and so every call that the hook matches. A plugin's hooks " +
    "run in the user's project, so they reach their own scripts only through `${CLAUDE_PLUGIN_ROOT}`. Scripts " +
    'behind a test, in a submodule, outside the project or ignored by git are left alone.',
  seenIn: ['claude', 'codex', 'gemini', 'copilot'],
  links: sourcesOn('hooks'),
  check({ project }) {
    return hookScripts(project).flatMap(({ at, hook, file, isRelative }): Report[] => {
      const { runtime, plugin } = hook;
      const exists = project.workspace.entry(file) !== undefined;
      if (plugin && isRelative) {
        if (!exists || at.file.endsWith('SKILL.md')) return [];
        return [
          {
            at,
            severity: 'warning',
            message: `${runtime.name} runs a plugin's hooks in the user's project, where there is no ${below(plugin.root, file)}.`,
            hint: `Start the path with \${${CLAUDE_PLUGINS.rootVariable}}/.`,
          },
        ];
      }
      if (
        exists ||
        INSTALLED.test(file) ||
        isGitIgnored(project.workspace, file) ||
        isInSubmodule(project.workspace, file)
      )
        return [];
      const meant = project.files.find((each) => nameOf(each) === nameOf(file));
      return [
        {
          at,
          message: `There is no ${file}, so ${effectOfFailure(hook)}.`,
          hint: meant ? `Did you mean ${meant}?` : 'Add the script, or remove the hook.',
        },
      ];
    });
  },
});
