import secretsReader from '../../agent-files/instructions/secrets.reader.ts';
import { certainServerCredentials, type FoundCredential } from '../../agent-files/settings/server-credentials.ts';
import { looksLikeServer, mcpServers } from '../../agent-files/settings/servers.ts';
import settingsKind from '../../agent-files/settings/settings.kind.ts';
import { place } from '../../core/range.ts';
import { Datum } from '../../parse/datum.ts';
import type { Project } from '../../project/project.ts';
import { sourcesOn } from '../../runtimes/sources.ts';
import { defineRule } from '../define.ts';
import defer * as sources from './shared/source-servers.ts';

/** Spares any other project the loading of the sources' schemas. */
function mayHaveSources({ config, workspace, files }: Project): boolean {
  const isSource = (file: string): boolean => file.includes('.agentgen/');
  return config.generate.packs.length > 0 || workspace.entry('.agentgen') !== undefined || files.some(isSource);
}

export default defineRule({
  id: 'mcp/secret',
  severity: 'error',
  findsSecrets: true,
  summary: 'An MCP or settings file holds a literal credential.',
  explanation:
    "Everyone who can read the repository can use it. Besides secretlint's recommended patterns, a long random " +
    "value counts if it is in a server's `env`, headers, arguments or address under a name such as `API_KEY` or `Authorization`. " +
    'Variables and placeholders are left alone, as are files that git ignores. No report shows the line.',
  links: [...sourcesOn('mcp'), 'https://github.com/secretlint/secretlint'],
  *check({ project }) {
    const files = project.all(settingsKind);
    const known = files.flatMap(({ path }) =>
      (project.facts(secretsReader, path) ?? []).map(({ kind, range }) => ({ kind, at: place(path, range) })),
    );
    // A key leaks whether or not a runtime reads the server, so those in the wrong place count too.
    const anywhere = files.flatMap(({ path, facts }) =>
      new Datum(path, facts.data).entries().flatMap((top) => [top, ...top.entries()].filter(looksLikeServer)),
    );
    const servers = [
      ...mcpServers(project).map(({ server }) => server),
      ...anywhere,
      ...(mayHaveSources(project) ? sources.serversInSources(project) : []),
    ];
    const byLine = new Map<string, FoundCredential>();
    for (const each of servers.flatMap(certainServerCredentials)) byLine.set(`${each.at.file}:${each.at.line}`, each);
    for (const { at } of known) byLine.delete(`${at.file}:${at.line}`);
    for (const { kind, at } of [...known, ...byLine.values()]) {
      yield {
        at,
        message: `The file holds a literal ${kind}, which everyone who can read the repository can use.`,
        hint: 'Revoke it, and take the value from an environment variable.',
        confidential: true,
      };
    }
  },
});
