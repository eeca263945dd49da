import { hookFiles } from '../../agent-files/settings/files.ts';
import { type HookEntry, type HookTable, hookEntries, hookTables } from '../../agent-files/settings/hooks.ts';
import { isRecord } from '../../core/collections.ts';
import type { Report } from '../../core/finding.ts';
import { place } from '../../core/range.ts';
import { listed } from '../../core/text.ts';
import type { Datum } from '../../parse/datum.ts';
import { sourcesOn } from '../../runtimes/sources.ts';
import { defineRule } from '../define.ts';

/** What each type of handler cannot do without. Any one of its keys will do. */
const NEEDED = new Map([
  ['command', ['command', 'bash', 'powershell', 'exec', 'windows', 'linux', 'osx']],
  ['http', ['url']],
  ['prompt', ['prompt']],
  ['agent', ['prompt']],
]);

/** The keys of a command for whose values Claude Code was seen to skip the handler. */
const VALUES: [key: string, wanted: string, fits: (value: unknown) => boolean][] = [
  ['timeout', 'a number above 0', (value) => typeof value === 'number' && value > 0],
  ['args', 'a list', Array.isArray],
  ['async', 'true or false', (value) => typeof value === 'boolean'],
  ['shell', '"bash" or "powershell"', (value) => value === 'bash' || value === 'powershell'],
];

type Hooks = HookTable & { event: string };

function voidsFile({ format, plugin, events, event }: Hooks): boolean {
  return (format.strictEvents?.includes(event) ?? false) && !plugin && events.file.endsWith('.json');
}

/** What a fault costs: `effect`, unless the runtime drops the whole settings file for it. */
function effectOn(hooks: Hooks, effect: string): string {
  return `${hooks.runtime.name} ${voidsFile(hooks) ? 'ignores the whole file, with its other hooks and its permissions' : effect}`;
}

function* handlerFaults(hook: HookEntry, handler: Datum): Iterable<Report> {
  const { runtime, format } = hook;
  const type = handler.get('type');
  if (type.text && !format.handlerTypes.includes(type.text)) {
    yield {
      at: type.at,
      severity: voidsFile(hook) ? 'error' : format.unverified ? 'info' : 'warning',
      message: `There is no known handler of type "${type.text}", so ${effectOn(hook, 'does not run this one')}.`,
      hint: `Use ${listed(format.handlerTypes, 'or')}.`,
    };
    return;
  }
  const needed = NEEDED.get(type.text ?? 'command');
  const lacking =
    format.shape === 'nested' && !type.exists
      ? 'type'
      : needed?.some((key) => handler.get(key).text?.trim())
        ? undefined
        : needed?.[0];
  if (lacking)
    yield {
      at: handler.at,
      message: `The handler has no "${lacking}", so ${effectOn(hook, 'cannot run it')}.`,
      hint: 'Write it like {"type": "command", "command": "…"}.',
    };
  for (const [key, wanted, fits] of runtime.definesSourceFormat && type.text === 'command' ? VALUES : []) {
    const field = handler.get(key);
    if (field.exists && !fits(field.value))
      yield {
        at: field.at,
        message: `"${key}" is not ${wanted}, so ${effectOn(hook, 'skips the handler')}.`,
        hint: `Write ${wanted}.`,
      };
  }
}

function* entryFaults(hook: HookEntry): Iterable<Report> {
  const { runtime, format, entry, handlers } = hook;
  const matcher = entry.get('matcher');
  if (matcher.exists && matcher.text === undefined && format.toolEvents.length > 0) {
    const names = matcher.items().flatMap(({ text }) => text ?? []);
    const isFixable = entry.file.endsWith('.json') && names.length > 0 && names.length === matcher.items().length;
    yield {
      at: matcher.at,
      message: `"matcher" is not a string, so ${effectOn(hook, 'does not run the hook')}.`,
      hint: `Write one string, such as "${names.join('|') || 'Edit|Write'}".`,
      fix: isFixable ? [{ range: matcher.at, text: JSON.stringify(names.join('|')) }] : undefined,
    };
  }
  const plural = entry.get('matchers');
  if (runtime.definesSourceFormat && plural.exists && !matcher.exists && format.toolEvents.includes(hook.event))
    yield {
      at: plural.keyAt,
      severity: 'warning',
      message: `${runtime.name} has no key "matchers", so it runs the hook for every tool.`,
      hint: 'Write "matcher", with one string such as "Edit|Write".',
    };
  if (format.shape === 'nested' && !Array.isArray(entry.get('hooks').value)) {
    yield {
      at: entry.at,
      message: `The entry has no list of "hooks", so ${effectOn(hook, 'runs nothing for it')}.`,
      hint: 'Write it like {"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}.',
    };
  } else if (format.shape === 'flat' && entry.get('hooks').exists && !format.acceptsNested && !format.unverified) {
    yield {
      at: entry.get('hooks').keyAt,
      message: `${runtime.name} expects handlers straight under the event, so it does not find these.`,
      hint: 'Write the entry like {"command": "…"}.',
    };
  } else {
    for (const handler of handlers) yield* handlerFaults(hook, handler);
  }
}

export default defineRule({
  id: 'hook/invalid-shape',
  severity: 'error',
  fixable: true,
  summary: 'Hooks are not in the shape that their runtime reads.',
  explanation:
    'Claude Code, Codex and Gemini CLI want each event to hold a list of `{"matcher": …, "hooks": [handler]}`; ' +
    'Cursor wants the handlers themselves, and a `version`. Claude Code skips a faulty entry, such as one with a list as ' +
    '`matcher` or a `timeout` in quotes. If that entry is under `PreToolUse` or `PermissionRequest`, it ignores the ' +
    'whole settings file, and so also its `deny` rules. Codex drops all hooks for an unknown top-level key.',
  seenIn: ['claude', 'codex', 'gemini', 'copilot'],
  links: sourcesOn('hooks'),
  *check({ project }) {
    for (const { runtime, content, plugin } of hookFiles(project)) {
      const stray = content.entries().find(({ key }) => runtime.hooks?.events.includes(key));
      if (stray)
        yield {
          at: stray.keyAt,
          message: `${runtime.name} reads events only under "hooks", so these hooks never run.`,
          hint: 'Wrap the events in {"hooks": {…}}.',
        };
      const { version, needsVersion, topLevelKeys } = runtime.hooks ?? {};
      const keys = topLevelKeys && !stray && content.file.endsWith('.json') ? content.entries() : [];
      for (const { key, keyAt } of keys.filter(({ key }) => !topLevelKeys?.includes(key)))
        yield {
          at: keyAt,
          message: `${runtime.name} refuses a file with the top-level key "${key}", so none of these hooks run.`,
          hint: `Keep only ${listed(topLevelKeys?.map((each) => `"${each}"`) ?? [])}.`,
        };
      if (needsVersion && !plugin && content.get('hooks').exists && !content.get('version').exists) {
        yield {
          at: place(content.file),
          severity: 'warning',
          message: `${runtime.name} expects a "version", and may not load the hooks without one.`,
          hint: `Add "version": ${version}.`,
        };
      }
    }
    for (const table of hookTables(project)) {
      const { runtime, format, events } = table;
      if (format.shape === 'list') continue;
      if (!isRecord(events.value))
        yield {
          at: events.keyAt,
          message: `"hooks" is not a map of events, so ${runtime.name} runs none of them.`,
          hint: `Write "hooks": {"${format.gate.event}": […]}.`,
        };
      for (const event of events.entries().filter(({ key, exists }) => exists && format.events.includes(key))) {
        if (!Array.isArray(event.value))
          yield {
            at: event.keyAt,
            message: `"${event.key}" is not a list, so ${effectOn({ ...table, event: event.key }, 'does not run its hooks')}.`,
            hint: 'Put the entry in [ ].',
          };
      }
    }
    for (const hook of hookEntries(project)) if (hook.format.events.includes(hook.event)) yield* entryFaults(hook);
  },
});
