import { rules } from '@secretlint/secretlint-rule-preset-recommend';

/** Where a credential is. It never holds the credential itself. */
export interface SecretSpan {
  /** Such as "GitHub token". */
  kind: string;
  start: number;
  end: number;
}

/** The part of secretlint's rule interface that its text scanners use. Its own runner is asynchronous. */
interface Scanner {
  meta: { id: string };
  create(context: object, options: object): { file?(source: object): unknown };
}

const KINDS: Readonly<Record<string, string>> = {
  '1password': '1Password token',
  anthropic: 'Anthropic API key',
  aws: 'AWS key',
  basicauth: 'password in a URL',
  'database-connection-string': 'database password',
  github: 'GitHub token',
  openai: 'OpenAI API key',
  privatekey: 'private key',
  slack: 'Slack token',
};

/** One handles secretlint's own comments, and the other opens files. */
const NOT_FOR_TEXT = ['filter-comments', 'gcp'];

/** `ghp_xxxxxxxx…`, `xoxb-your-token`, `${DB_PASSWORD}`, `<token>`. */
const PLACEHOLDER = /(.)\1{7}|xxx|your|example|placeholder|change.?me|replace|redacted|dummy|\.\.\.|…|[<{$*]/i;
/** `postgres://app:PASSWORD@HOST`. */
const URL_PASSWORD = /:\/\/[^:/@\s]{1,256}:([^@\s]{1,256})@([^/\s]*)/;
/** This machine, or a name with no dot, such as a container's. */
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|\[::1\]|host\.docker\.internal|[\w-]+)(?![\w.-])/;

export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value);
}

/** Documentation is full of values in the shape of a credential that open nothing. */
function isHarmless(match: string): boolean {
  if (match.startsWith('-----')) return false;
  if (/^(aws_?)?account/i.test(match.replace(/^["']/, ''))) return true;
  const [, password, host = ''] = URL_PASSWORD.exec(match) ?? [];
  if (password === undefined) return isPlaceholder(match) || !/\d/.test(match);
  return (
    isPlaceholder(password) || /^(my|db)?[_-]?(pass(word)?|secret|token)\d*$/i.test(password) || LOCAL_HOST.test(host)
  );
}

/** The literal credentials in a text, in order, by the patterns of secretlint's recommended preset. */
export function findSecrets(text: string): SecretSpan[] {
  const spans: SecretSpan[] = [];
  for (const scanner of rules as readonly Scanner[]) {
    const id = scanner.meta.id.replace('@secretlint/secretlint-rule-', '');
    if (NOT_FOR_TEXT.includes(id)) continue;
    const context = {
      createTranslator: () => () => undefined,
      report({ range: [start, end] }: { range: [number, number] }): void {
        if (!isHarmless(text.slice(start, end))) spans.push({ kind: KINDS[id] ?? `${id} token`, start, end });
      },
    };
    scanner.create(context, { enableIDScanRule: true }).file?.({ content: text, ext: '.txt', filePath: '' });
  }
  return spans.sort((a, b) => a.start - b.start);
}
