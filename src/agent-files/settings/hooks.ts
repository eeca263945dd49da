import { isRecord } from '../../core/collections.ts';
import type { Datum } from '../../parse/datum.ts';
import type { Project } from '../../project/project.ts';
import type { Runtime } from '../../runtimes/define.ts';
import { RUNTIME } from '../../runtimes/index.ts';
import type { Hooks } from '../../runtimes/parts/hooks.ts';
import { readableSkills } from '../skills/skills.ts';
import { readableSubagents } from '../subagents/subagents.ts';
import { hookFiles } from './files.ts';
import { type Plugin, pluginsOf } from './plugins.ts';

/** One map from events to hooks: in a settings file, a manifest, or the frontmatter of a skill or subagent. */
export interface HookTable {
  runtime: Runtime;
  format: Hooks;
  events: Datum;
  /** The root of the project or plugin that it belongs to. */
  base: string;
  plugin?: Plugin;
}

/** One entry under an event. In the flat shape it is its own handler. */
export interface HookEntry extends HookTable {
  event: string;
  entry: Datum;
  handlers: Datum[];
}

function findTables(project: Project): HookTable[] {
  const runtime = RUNTIME.claude;
  const holders = [
    ...hookFiles(project),
    ...pluginsOf(project).flatMap((plugin) =>
      plugin.manifests
        .filter((manifest) => isRecord(manifest.get('hooks').value))
        .map((manifest) => (manifest.get('hooks', 'hooks').exists ? manifest.get('hooks') : manifest))
        .map((content) => ({ runtime, base: plugin.root, plugin, content })),
    ),
    ...readableSkills(project).flatMap(({ home, fields }) =>
      home?.owner === runtime ? [{ runtime, base: home.base, plugin: home.plugin, content: fields }] : [],
    ),
    ...readableSubagents(project).flatMap((each) =>
      each.runtime === runtime && !each.plugin ? [{ ...each, content: each.fields }] : [],
    ),
  ];
  return holders.flatMap(({ runtime, base, plugin, content }) => {
    const events = content.get('hooks');
    return runtime.hooks && events.exists ? [{ runtime, format: runtime.hooks, events, base, plugin }] : [];
  });
}

export function hookTables(project: Project): HookTable[] {
  return project.derive(findTables);
}

/** The entries of one table. */
export function entriesOf(table: HookTable): HookEntry[] {
  if (table.format.shape === 'list') {
    return table.events
      .items()
      .map((entry) => ({ ...table, event: entry.get('trigger').text ?? '', entry, handlers: [entry.get('action')] }));
  }
  return table.events.entries().flatMap((event) =>
    event.items().map((entry) => {
      const isNested = table.format.shape === 'nested' || entry.get('hooks').exists;
      return { ...table, event: event.key, entry, handlers: isNested ? entry.get('hooks').items() : [entry] };
    }),
  );
}

const findEntries = (project: Project): HookEntry[] => hookTables(project).flatMap(entriesOf);

export function hookEntries(project: Project): HookEntry[] {
  return project.derive(findEntries);
}

/** The text that a handler gives to a POSIX shell; undefined if it starts a program itself, or PowerShell. */
export function shellLineOf(handler: Datum, { programKey }: Hooks): Datum | undefined {
  const startsProgram = programKey !== undefined && handler.get(programKey === 'command' ? 'args' : programKey).exists;
  if (startsProgram || handler.get('shell').text === 'powershell') return undefined;
  return handler.get(handler.get('bash').exists ? 'bash' : 'command');
}
