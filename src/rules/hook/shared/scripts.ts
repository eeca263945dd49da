import { type HookEntry, hookEntries, shellLineOf } from '../../../agent-files/settings/hooks.ts';
import { folderOf, joined, nameOf } from '../../../core/paths.ts';
import type { Place } from '../../../core/range.ts';
import type { Datum } from '../../../parse/datum.ts';
import type { Project } from '../../../project/project.ts';
import { CLAUDE_PLUGINS } from '../../../runtimes/claude-plugins.ts';
import { GIT_ROOT } from '../../../runtimes/parts/hooks.ts';
import { certainCommands } from './shell-line.ts';

/** A file of the project that a hook is sure to run. */
export interface HookScript {
  at: Place;
  hook: HookEntry;
  file: string;
  /** It is the command itself, not an interpreter's argument. */
  isDirect: boolean;
  /** Its path starts at the working folder, not at a variable. */
  isRelative: boolean;
}

const INTERPRETER = /^(?:(?:ba|z)?sh|node|python[\d.]*|ruby|perl|php|pwsh|tsx|bun|deno|uv)$/;
/** They run the command that follows them. */
const WRAPPER = /^(?:env|exec|npx|bunx|--?y(?:es)?|--no-install|\w+=.*)$/;
/** Those that take no value, and leave the next word a script. */
const PLAIN_OPTION = /^(?:run|-[ux]+|--(?:script|quiet|no-warnings|experimental-strip-types)|-File|-NoProfile)$/;
const SCRIPT_FILE = /\.(?:sh|bash|zsh|[cm]?[jt]s|py|rb|pl|php|ps1)$/;
/** `$NAME`, `${NAME}` or `${NAME:-default}`, then a slash or nothing. */
const LEADING_VARIABLE = /^\$(?:(\w+)|\{(\w+)(?::?-[^}]*)?\})(?:\/|$)/;
const MAX_PATH = 1000;

function resolve(
  word: string,
  { base, plugin, format }: HookEntry,
): Pick<HookScript, 'file' | 'isRelative'> | undefined {
  const [prefix = '', bare, braced] = LEADING_VARIABLE.exec(word) ?? [];
  // In a plugin, the project is somebody else's.
  if (prefix && (bare ?? braced) !== (plugin ? CLAUDE_PLUGINS.rootVariable : format.rootVariable)) return undefined;
  const isFromGitRoot = !plugin && word.startsWith(`${GIT_ROOT}/`);
  const rest = word.slice(isFromGitRoot ? GIT_ROOT.length + 1 : prefix.length);
  if (rest.length > MAX_PATH || /[$*?`{%:\\]|^[/~]/.test(rest)) return undefined;
  return { file: joined(isFromGitRoot ? '' : base, rest), isRelative: !prefix && !isFromGitRoot };
}

function scriptWord(words: readonly string[]): { word: string; isDirect: boolean } | undefined {
  const start = words.findIndex((word) => !WRAPPER.test(word));
  const [name = '', ...args] = words.slice(Math.max(start, 0));
  if (!INTERPRETER.test(nameOf(name))) {
    const isPackage = words.slice(0, start).some((word) => word === 'npx' || word === 'bunx');
    return name.includes('/') && !isPackage ? { word: name, isDirect: true } : undefined;
  }
  const isShell = /^(?:ba|z)?sh$/.test(nameOf(name));
  const word = args.find((arg) => !PLAIN_OPTION.test(arg) && !(isShell && /^-[eux]+$/.test(arg))) ?? '';
  const isScript = SCRIPT_FILE.test(word) || (isShell && word.includes('/'));
  return isScript && !word.startsWith('-') ? { word, isDirect: false } : undefined;
}

function scriptsOf(project: Project, hook: HookEntry, handler: Datum): HookScript[] {
  const line = shellLineOf(handler, hook.format);
  const { text, at } = line ?? handler.get(hook.format.programKey ?? 'command');
  if (!text || handler.get('cwd').exists || handler.get('working_directory').exists) return [];
  const usesShell = line !== undefined || handler.get('shell').exists;
  const commands = usesShell
    ? certainCommands(project, text).map(({ words }) => words)
    : [
        [
          text,
          ...handler
            .get('args')
            .strings()
            .map((arg) => arg.text),
        ],
      ];
  const scripts: HookScript[] = [];
  for (const words of commands) {
    const [name, argument = ''] = words;
    if ((name === 'cd' || name === 'pushd') && (hook.plugin || resolve(argument, hook)?.file !== hook.base)) break;
    const script = scriptWord(words);
    const found = script && resolve(script.word, hook);
    if (!script || !found || project.workspace.realPath(found.file) === undefined) continue;
    // A skill's hook may name a script beside the skill.
    const beside = joined(folderOf(at.file), script.word);
    const isBeside = found.isRelative && at.file.endsWith('SKILL.md') && project.workspace.entry(beside);
    scripts.push({ at, hook, ...found, file: isBeside ? beside : found.file, isDirect: script.isDirect });
  }
  return scripts;
}

function findScripts(project: Project): HookScript[] {
  return hookEntries(project).flatMap((hook) => hook.handlers.flatMap((handler) => scriptsOf(project, hook, handler)));
}

export function hookScripts(project: Project): HookScript[] {
  return project.derive(findScripts);
}
