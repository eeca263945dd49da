import { isRecord } from '../../core/collections.ts';
import type { Fields } from '../../core/fields.ts';
import { json, yaml } from '../../parse/quote.ts';

/** A sentence that YAML reads as it stands, outside brackets. Readers that go line by line would keep any quotes. */
const PLAIN_SENTENCE = /^\p{L}(?!.*(?:: | #|[: ]$))[^\p{C}\p{Zl}\p{Zp}]* [^\p{C}\p{Zl}\p{Zp} ]+$/u;
const MAX_SENTENCE = 2000;

function scalar(value: unknown): string {
  return typeof value === 'string' && value.length < MAX_SENTENCE && PLAIN_SENTENCE.test(value) ? value : yaml(value);
}

function fieldOf(key: string, value: unknown, isBare: boolean): string {
  const name = yaml(key);
  if (isBare) return `${name}: ${value}`;
  if (Array.isArray(value) && value.length > 0) return `${name}:${value.map((item) => `\n  - ${yaml(item)}`).join('')}`;
  const nested = isRecord(value) ? frontmatterOf(value) : '';
  return nested ? `${name}:\n${nested.replace(/^/gm, '  ')}` : `${name}: ${scalar(value)}`;
}

/** The YAML between the fences. Keys in `bare` are written without quotes; those without a value are left out. */
export function frontmatterOf(fields: Fields, bare: readonly string[] = []): string {
  return Object.keys(fields)
    .filter((key) => fields[key] !== undefined && fields[key] !== null)
    .map((key) => fieldOf(key, fields[key], bare.includes(key)))
    .join('\n');
}

/** A YAML value on one line that holds no `---`, where Claude Code would end the frontmatter. It reads the same. */
function withoutDashes(value: unknown): string {
  return json(value).replace(/-{3,}/g, (run) => `-${'\\x2D'.repeat(run.length - 1)}`);
}

/** Like `frontmatterOf`, for a reader that ends the block at any `---`. */
export function dashlessFrontmatterOf(fields: Fields): string {
  const lines = Object.entries(fields).map(([key, value]) => {
    const usual = frontmatterOf({ [key]: value });
    return usual.includes('---')
      ? `${key.includes('---') ? withoutDashes(key) : yaml(key)}: ${withoutDashes(value)}`
      : usual;
  });
  return lines.filter(Boolean).join('\n');
}
