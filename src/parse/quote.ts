import { isRecord } from '../core/collections.ts';

/** Characters that JSON leaves bare in a string but YAML or TOML does not allow, or reads as a line break. */
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;
/** Words, such as `SQL style` or `db/tides.sql`, that no YAML reader takes for syntax or a number. */
const PLAIN_YAML = /^\p{L}[\p{L}\p{N}_./()-]*(?: [\p{L}\p{N}_./()-]+)*$/u;
const YAML_KEYWORD = /^(?:true|false|null|yes|no|on|off|y|n)$/i;
const BARE_TOML_KEY = /^[\w-]+$/;

/** JSON on one line, which is also a literal in Rego. */
export function json(value: unknown): string {
  return JSON.stringify(value ?? null).replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A YAML value on one line. Only plain words go without quotes. */
export function yaml(value: unknown): string {
  if (typeof value === 'string' && PLAIN_YAML.test(value) && !YAML_KEYWORD.test(value)) return value;
  if (Array.isArray(value)) return `[${value.map(yaml).join(', ')}]`;
  if (!isRecord(value)) return json(value);
  const pairs = Object.entries(value).map(([key, each]) => `${yaml(key)}: ${yaml(each)}`);
  return pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}';
}

export function tomlKey(key: string): string {
  return BARE_TOML_KEY.test(key) ? key : json(key);
}

/** A TOML value on one line. TOML has no null, so keys that hold one are left out. */
export function toml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toml).join(', ')}]`;
  if (!isRecord(value)) return json(value ?? '');
  const pairs = tomlPairs(value);
  return pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}';
}

export function tomlPairs(table: Record<string, unknown>): string[] {
  return Object.entries(table).flatMap(([key, value]) => (value == null ? [] : `${tomlKey(key)} = ${toml(value)}`));
}

/** A TOML string that keeps its lines. */
export function tomlText(text: string): string {
  const lines = text.split('\n').map((each) => json(each).slice(1, -1));
  return `"""\n${lines.join('\n')}"""`;
}

/** For a heading, a list item or a comment, which a line break would end. */
export function line(text: unknown): string {
  const written = String(text ?? '');
  return (/[^ -~]| {2}/.test(written) ? written.replace(/[\s\p{Cc}]+/gu, ' ') : written).trim();
}

/** For the inside of an HTML comment. */
export function comment(text: unknown): string {
  return line(text).replace(/(--!?)>/g, '$1&gt;');
}

/** Markdown that shows the text as it is, on one line. It is safe in a table cell. */
export function markdown(text: unknown): string {
  return line(text).replace(/[\\`*[\]<|~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&');
}

/** A Markdown code span. */
export function code(text: unknown): string {
  const content = line(text);
  const ticks = backticksFor(content, 1);
  const padding = /^`|`$|^$/.test(content) ? ' ' : '';
  return ticks + padding + content + padding + ticks;
}

/** A code span for a table cell, where a bar would end the cell. */
export function codeCell(text: unknown): string {
  return code(text).replaceAll('|', '\\|');
}

/** A run of backticks that is longer than any in `text`. */
function backticksFor(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), least));
}

/** The lines of a Markdown code block that nothing in `text` can close. */
export function fencedLines(text: string, language: string): string[] {
  const fence = backticksFor(text, 3);
  return [fence + language, text, fence];
}

export function fenced(text: string, language: string): string {
  return fencedLines(text, language).join('\n');
}
