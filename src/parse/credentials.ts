import defer * as secretlint from '@secretlint/secretlint-rule-preset-recommend';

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

/** What every match of a scanner has in it. Most texts have none of it, and scanning takes twenty times as long. */
const TELLTALE = new RegExp(
  [
    String.raw`A(?:3T[A-Z\d]|[A-Z]{2}A)[A-Z\d]{16}|(?:ACCESS|[Aa]ccess)_?(?:KEY|[Kk]ey)|PRIVATE KEY`,
    String.raw`:\/\/[^:/\s]{1,256}:[^@/\s]{1,256}@|:x-oauth-basic@|_authToken=|npm_|gh[pousr]_|github_pat_`,
    String.raw`xox[a-z]-|xapp-|\/\/[Hh][Oo]{2}[Kk][Ss]\.|T3BlbkFJ|sk-ant-|lin_api_|SG\.|shp[a-z]{2}_|ops_ey`,
  ].join('|'),
);

/** `ghp_xxxxxxxx…`, `xoxb-your-token`, `${DB_PASSWORD}`, `<token>`. */
const PLACEHOLDER =
  /(.)\1{7}|xxx|your|example|placeholder|change.?me|replace|redacted|dummy|^A[KS]IA[A-Z\d]*(?:KEY|FAKE|SAMPLE)|\.\.\.|…|[<{$*]/i;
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
  if (/^(aws)?_?account/i.test(match.replace(/^["']/, ''))) return true;
  const [, password, host = ''] = URL_PASSWORD.exec(match) ?? [];
  if (password === undefined) return isPlaceholder(match) || !/\d/.test(match);
  return (
    isPlaceholder(password) || /^(my|db)?[_-]?(pass(word)?|secret|token)\d*$/i.test(password) || LOCAL_HOST.test(host)
  );
}

/** The literal credentials in a text, in order, by the patterns of secretlint's recommended preset. */
export function findSecrets(text: string): SecretSpan[] {
  if (!TELLTALE.test(text)) return [];
  const spans: SecretSpan[] = [];
  for (const scanner of secretlint.rules as readonly Scanner[]) {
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

/** Shapes that only a credential has, and that secretlint lacks: other vendors, and tokens cut short or of a newer length. */
const TOKENS: readonly [kind: string, pattern: RegExp][] = [
  ['GitHub token', /\b(?:gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{20,})/g],
  ['AWS key', /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g],
  ['API key', /\b(?:sk-(?:[a-z\d]{1,8}-){0,2}\w{20}|[sr]k_live_\w{16}|glpat-[\w-]{20}|AIza[\w-]{35})[\w-]*/g],
  ['API key', /\bsk-(?:ant|proj)-[\w-]{20,}/g],
  ['Slack token', /\bxox[abprs]-\d[\w-]{10,}/g],
  ['JSON web token', /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/g],
];

/** How a credential appears in a pasted command. Each needs a literal value: `$TOKEN` and `<token>` pass. */
const SUSPECTS: readonly [kind: string, pattern: RegExp][] = [
  ['private key', /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\sA-Za-z\d+/=]*/g],
  // Authorization: Bearer 9f8e7d6c5b4a3f2e
  ['authorization header', /(?<=\b(?:Bearer|Authorization: Basic) )(?=[\w.~+/-]{0,64}\d)[\w.~+/=-]{12,}/gi],
  // postgres://app:hunter2@db, redis://:hunter2@cache
  ['password in a URL', /(?<=:\/\/[^\s:/@]{0,64}:)(?!\$)[^\s@/<{*[]{3,128}(?=@)/g],
  // PGPASSWORD=hunter2, --password=hunter2
  ['password', /(?<=passw(?:or)?d=["']?)(?![$<{*[.]|process\.|os\.)[^\s"'&]{4,}/gi],
  // api_key: 9f8e7d6c, but not "Unexpected token: identifier" or max_tokens=100000
  [
    'credential',
    /(?<=(?:passw(?:or)?d|secret|token|(?:api|access|secret)[_-]?key)["']? ?[=:] ?["']?)(?=[\w+/-]{0,64}\d)(?=[\w+/-]{0,64}[a-z])[\w+/=-]{7,}/gi,
  ],
];

function spansOf(text: string, shapes: typeof TOKENS): SecretSpan[] {
  return shapes.flatMap(([kind, pattern]) =>
    [...text.matchAll(pattern)].map(({ 0: match, index }) => ({ kind, start: index, end: index + match.length })),
  );
}

/** What is certainly a credential, for findings. */
export function certainCredentials(text: string): SecretSpan[] {
  const tokens = spansOf(text, TOKENS).filter(({ start, end }) => !isPlaceholder(text.slice(start, end)));
  return [...findSecrets(text), ...tokens];
}

/** What may be one, for text about to be stored or passed on: a wrong guess costs a rewording, a miss costs a key. */
export function likelyCredentials(text: string): SecretSpan[] {
  return [...findSecrets(text), ...spansOf(text, [...TOKENS, ...SUSPECTS])].sort((a, b) => a.start - b.start);
}

export function redacted(text: string): string {
  let result = '';
  let copied = 0;
  for (const { start, end } of likelyCredentials(text)) {
    if (start >= copied) result += `${text.slice(copied, start)}[redacted]`;
    copied = Math.max(copied, end);
  }
  return result + text.slice(copied);
}
