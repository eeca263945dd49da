import { remembered } from '../../core/collections.ts';
import { baseOf, below, joined } from '../../core/paths.ts';
import { Datum } from '../../parse/datum.ts';
import type { Project } from '../../project/project.ts';
import { CLAUDE_PLUGINS, type Component } from '../../runtimes/claude-plugins.ts';
import settings from './settings.kind.ts';

export interface Plugin {
  /** '' for the project's root. */
  root: string;
  /** Its plugin.json and its entries in a marketplace, which take the same keys. */
  manifests: Datum[];
}

function manifestAt(project: Project, path: string): Datum {
  return new Datum(path, project.facts(settings, path)?.data ?? { value: null, ranges: {} });
}

/** Returns the Claude Code marketplaces in this project. Their paths start at `base`. */
export function marketplacesOf(project: Project): { base: string; content: Datum }[] {
  return [...project.candidates.keys()].flatMap((path) => {
    const base = baseOf(path, CLAUDE_PLUGINS.marketplace);
    return base === undefined ? [] : [{ base, content: manifestAt(project, path) }];
  });
}

/** Returns the folder that an entry's `source` names: `./PATH`, or a bare name below `metadata.pluginRoot`. */
export function localSourceOf(marketplace: Datum, entry: Datum): string | undefined {
  const source = entry.get('source').text;
  if (source === undefined || source === '.' || source.startsWith('./')) return source;
  const root = marketplace.get('metadata', 'pluginRoot').text;
  return root === undefined || source.includes('/') ? undefined : joined(root, source);
}

function findPlugins(project: Project): Plugin[] {
  const plugins = new Map<string, Plugin>();
  const add = (root: string): Plugin => remembered(plugins, root, () => ({ root, manifests: [] }));
  for (const path of project.candidates.keys()) {
    const root = baseOf(path, CLAUDE_PLUGINS.manifest);
    if (root !== undefined) add(root).manifests.push(manifestAt(project, path));
  }
  for (const { base, content } of marketplacesOf(project)) {
    for (const entry of content.get('plugins').items()) {
      const folder = localSourceOf(content, entry);
      if (folder !== undefined) add(joined(base, folder)).manifests.push(entry);
    }
  }
  return [...plugins.values()];
}

/** The Claude Code plugins whose source is in this project. */
export function pluginsOf(project: Project): Plugin[] {
  return project.derive(findPlugins);
}

/** `.codex-plugin/…`, `plugin.json`, `.plugin/plugin.json` or `.github/plugin/plugin.json`, after the plugin's root. */
const OTHER_MANIFEST = /(?:^|\/)(?:\.(?!claude-)\w+-plugin\/|(?:\.plugin\/|\.github\/plugin\/)?plugin\.json$)/;

function findOtherPlugins(project: Project): Set<string> {
  return new Set(
    project.files
      .filter((path) => path.includes('plugin'))
      .flatMap((path) => {
        const found = OTHER_MANIFEST.exec(path);
        return found ? [path.slice(0, found.index)] : [];
      }),
  );
}

/** Other vendors' plugins, such as one with `.codex-plugin/` or a `plugin.json` in its root, have layouts of their own. */
export function hasOtherManifest(project: Project, root: string): boolean {
  return project.derive(findOtherPlugins).has(root);
}

/** Where a plugin's components of one sort may be: the default place and those that a manifest names. */
export function componentPaths({ root, manifests }: Plugin, component: Component): string[] {
  const named = manifests.flatMap((manifest) => manifest.get(component).strings()).map(({ text }) => text);
  return [...new Set([CLAUDE_PLUGINS.components[component], ...named].map((path) => joined(root, path)))];
}

/** The Markdown files that are a plugin's commands or subagents. */
export function componentFiles(project: Project, plugin: Plugin, component: 'commands' | 'agents'): string[] {
  const places = componentPaths(plugin, component);
  return project.files.filter(
    (path) => path.endsWith('.md') && places.some((place) => path === place || below(place, path) !== undefined),
  );
}
