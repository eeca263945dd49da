import * as z from 'zod';
import type { Origin } from '../../config/validate.ts';
import { isRecord } from '../../core/collections.ts';
import { UserError } from '../../core/errors.ts';
import { withoutBlocks } from '../../parse/blocks.ts';
import type { Source } from '../../parse/source.ts';

/** A comma inside braces belongs to a glob, and one inside parentheses to a tool: `*.{ts,js}`, `Agent(a, b)`. */
const LIST_ITEM = /(?:\{(?:[^{}]|\{[^{}]*\})*\}|\([^()]*\)|[^,])+/g;

function splitList(text: string): string[] {
  return (text.match(LIST_ITEM) ?? []).map((item) => item.trim()).filter(Boolean);
}

/** A YAML list, or the same on one line with commas. */
export const textList = z.union([z.array(z.string().trim().min(1)), z.string().transform(splitList)], {
  error: 'expected a list of strings',
});

export interface SourceParts {
  /** Keys without a value are left out. */
  fields: Record<string, unknown>;
  origin: Origin;
  /** Without our own blocks and without blank lines around it. */
  body: string;
}

/** Throws where the frontmatter cannot be read, because guessing would change when a rule applies. */
export function splitSource(source: Source): SourceParts {
  const file = source.path;
  const frontmatter = source.frontmatter();
  if (!frontmatter && /^\s*---[ \t]*\n[\w-]+:/.test(source.text)) {
    throw new UserError('The frontmatter must start on line 1 and end with a line of "---".', {
      at: { file, line: 1 },
    });
  }
  if (frontmatter?.error) {
    const { message, range } = frontmatter.error;
    throw new UserError(`The frontmatter is not valid YAML: ${message}.`, {
      at: { file, line: range.line },
      hint: 'Put quotes around a value that starts with * or holds ": ".',
    });
  }
  const data = frontmatter?.data ?? { value: null, ranges: {} };
  const value = data.value ?? {};
  if (!isRecord(value)) throw new UserError('The frontmatter must be "key: value" lines.', { at: { file, line: 2 } });
  const body = withoutBlocks(source.text.slice(frontmatter?.bodyStart ?? 0));
  return {
    fields: Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null)),
    origin: { file, data },
    body: body.slice(body.lastIndexOf('\n', body.search(/\S/)) + 1).trimEnd(),
  };
}
