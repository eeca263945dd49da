import secretsReader from '../../artifacts/instructions/secrets.reader.ts';
import { mcpServers } from '../../artifacts/settings/servers.ts';
import settingsKind from '../../artifacts/settings/settings.kind.ts';
import { place } from '../../core/range.ts';
import { isPlaceholder } from '../../parse/secrets.ts';
import { sourcesOn } from '../../runtimes/sources.ts';
import { defineRule } from '../define.ts';

const SECRET_NAME =
  /^(?!.*(?:public|publishable|anon)).*(?:token|secret|password|api[-_]?key|access[-_]key|authorization)$/i;

/** One long token with a stretch of letters and digits mixed, which a path or a phrase does not have. */
function looksRandom(value: string): boolean {
  if (!/^[\w.+/=-]{20,}$/.test(value) || /^[./]/.test(value) || isPlaceholder(value)) return false;
  return value.split(/[-_./]/).some((part) => part.length >= 12 && /[a-z]\d+[a-z]/i.test(part));
}

export default defineRule({
  id: 'mcp/secret',
  severity: 'error',
  summary: 'An MCP or settings file holds a literal credential.',
  explanation:
    "Everyone who can read the repository can use it. Besides secretlint's recommended patterns, a long random " +
    "value counts if it is in a server's `env` or headers under a name such as `API_KEY` or `Authorization`. " +
    'Variables and placeholders are left alone, as are files that git ignores. No report shows the line.',
  links: [...sourcesOn('mcp'), 'https://github.com/secretlint/secretlint'],
  *check({ project }) {
    const found = project
      .all(settingsKind)
      .flatMap(({ path }) =>
        (project.facts(secretsReader, path) ?? []).map(({ kind, range }) => ({ kind, at: place(path, range) })),
      );
    for (const { server, format } of mcpServers(project)) {
      for (const { key, text = '', at } of [
        ...server.get('env').entries(),
        ...server.get(format.headersKey).entries(),
      ]) {
        const isKnown = found.some((each) => each.at.file === at.file && each.at.line === at.line);
        if (!isKnown && SECRET_NAME.test(key) && looksRandom(text.replace(/^(Bearer|Basic|Token) /i, '')))
          found.push({ kind: `credential for ${key}`, at });
      }
    }
    for (const { kind, at } of found) {
      yield {
        at,
        message: `The file holds a literal ${kind}, which everyone who can read the repository can use.`,
        hint: 'Revoke it, and take the value from an environment variable.',
        confidential: true,
      };
    }
  },
});
