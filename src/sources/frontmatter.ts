import * as z from 'zod';
import { projectPathSchema } from '../config/sections/generate.ts';
import { errorAt, type Origin, validate } from '../config/validate.ts';
import { isRecord } from '../core/collections.ts';
import { UserError } from '../core/errors.ts';
import { findBlocks, withoutBlocks } from '../parse/blocks.ts';
import { tidyMarkdown } from '../parse/fences.ts';
import type { DataPath } from '../parse/located.ts';
import { mergeConflictLine } from '../parse/merge-conflict.ts';
import type { Source } from '../parse/source.ts';
import { RUNTIMES } from '../runtimes/index.ts';
import { splitAtCommas } from '../runtimes/scope.ts';

/** A YAML list, or the same on one line with commas. */
export const textList = z.union([z.array(z.string().trim().min(1)), z.string().transform(splitAtCommas)], {
  error: 'expected a list of strings',
});

const RUNTIME_IDS = RUNTIMES.map(({ id }) => id);

/** The runtimes that a source is for. */
export const targetList = textList.pipe(z.array(z.enum(RUNTIME_IDS)));

const placement = z.object({ renderTo: textList.pipe(z.array(projectPathSchema)).nullish() });

/** Returns the paths under a source's `renderTo`. */
export function renderToOf(origin: Origin): string[] | undefined {
  const { value } = origin.data;
  return isRecord(value) && 'renderTo' in value
    ? (validate(placement, value, origin).renderTo ?? undefined)
    : undefined;
}

/** By runtime: keys of its own, which are written as they are. */
export type NativeSettings = Partial<Record<string, Record<string, unknown>>>;

/** Takes the maps that stand under a runtime's name, such as `vscode: { excludeAgent: code-review }`, from the rest. */
export function splitNative(
  fields: Record<string, unknown>,
  origin: Origin,
  base: DataPath = [],
): { native: NativeSettings; rest: Record<string, unknown> } {
  if (!RUNTIME_IDS.some((id) => Object.hasOwn(fields, id))) return { native: {}, rest: { ...fields } };
  const isNative = ([key]: [string, unknown]): boolean => RUNTIME_IDS.some((id) => id === key);
  const entries = Object.entries(fields);
  const notMap = entries.filter(isNative).find(([, value]) => !isRecord(value))?.[0];
  if (notMap) throw errorAt(origin, [...base, notMap], `"${notMap}" must be a map of that runtime's own keys.`);
  return {
    native: Object.fromEntries(entries.filter(isNative)) as NativeSettings,
    rest: Object.fromEntries(entries.filter((entry) => !isNative(entry))),
  };
}

interface SourceParts {
  /** Keys without a value are left out, and so is `renderTo`, which means the same in every kind. */
  fields: Record<string, unknown>;
  origin: Origin;
  /** Without our own blocks and without blank lines around it. */
  body: string;
}

/** Throws where the frontmatter cannot be read, because guessing would change when a rule applies. */
export function splitSource(source: Source): SourceParts {
  const file = source.path;
  const conflict = mergeConflictLine(source.text);
  if (conflict) throw new UserError('It holds a merge conflict that is not settled.', { at: { file, line: conflict } });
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
      hint: /^[\w-]+:\u00a0/m.test(frontmatter.yaml)
        ? 'A no-break space follows a colon. Type a plain space there.'
        : 'Put quotes around a value that starts with * or holds ": ".',
    });
  }
  const data = frontmatter?.data ?? { value: null, ranges: {} };
  const value = data.value ?? {};
  if (!isRecord(value)) throw new UserError('The frontmatter must be "key: value" lines.', { at: { file, line: 2 } });
  const { problem } = findBlocks(source.text);
  if (problem) throw new UserError(problem.message, { at: { file, line: problem.line } });
  return {
    fields: Object.fromEntries(Object.entries(value).filter(([key, each]) => each !== null && key !== 'renderTo')),
    origin: { file, data },
    body: tidyMarkdown(withoutBlocks(source.body())),
  };
}
