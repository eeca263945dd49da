import { type HookEntry, hookEntries, shellLineOf } from '../../agent-files/settings/hooks.ts';
import { CLAUDE_PLUGINS } from '../../runtimes/claude-plugins.ts';
import { sourcesOn } from '../../runtimes/sources.ts';
import { defineRule } from '../define.ts';
import { certainCommands, type ShellPart } from './shared/shell-line.ts';

/** The problem and its mend, if the variable in this part of a word breaks on a path with a space. */
function faultOf(part: ShellPart, { runtime, format, plugin }: HookEntry): [string, string] | undefined {
  const pasted = (format.pastedVariables ?? []).map((name) => `$${name}`);
  if (part.quoted) {
    const variable = part.quoted.find((text) => pasted.includes(text));
    if (!variable) return undefined;
    return [
      `${runtime.name} puts quotes of its own around ${variable}`,
      `Write "\${${variable.slice(1)}}", with braces.`,
    ];
  }
  const name = /^\$\{?(\w+)\}?$/.exec(part.text)?.[1];
  const isRoot =
    name !== undefined && (name === format.rootVariable || (plugin && name === CLAUDE_PLUGINS.rootVariable));
  return isRoot && !pasted.includes(part.text) ? [`${part.text} is not in quotes`, `Write "${part.text}".`] : undefined;
}

export default defineRule({
  id: 'hook/path-quoting',
  severity: 'info',
  summary: "A hook's command breaks in a checkout whose path has a space.",
  explanation:
    'The shell splits `$CLAUDE_PROJECT_DIR/check.sh` at each space in the path, so the variable needs double ' +
    'quotes. Gemini CLI is the other way round: it replaces `$GEMINI_PROJECT_DIR` by a path that is quoted ' +
    'already, so double quotes around it spoil it. `"${GEMINI_PROJECT_DIR}"` is safe. This is info, because the ' +
    'hook works in every other checkout.',
  seenIn: ['claude', 'gemini'],
  links: sourcesOn('hooks'),
  *check({ project }) {
    for (const hook of hookEntries(project)) {
      for (const { text, at } of hook.handlers.flatMap((handler) => shellLineOf(handler, hook.format) ?? [])) {
        if (!text?.includes('$')) continue;
        const parts = certainCommands(project, text).flatMap((command) => command.parts);
        const [problem, hint] = parts.map((part) => faultOf(part, hook)).find(Boolean) ?? [];
        if (problem && hint) yield { at, message: `${problem}, so the hook fails where the path has a space.`, hint };
      }
    }
  },
});
