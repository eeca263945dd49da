import type * as z from 'zod';
import { isRecord } from '../core/collections.ts';
import { UserError } from '../core/errors.ts';
import { didYouMean } from '../core/suggest.ts';
import { type DataPath, keyRange, type Located } from '../parse/located.ts';

/** Where some data was read from, for errors that name the line. */
export interface Origin {
  file: string;
  data: Located;
}

export function errorAt({ file, data }: Origin, path: DataPath, message: string, hint?: string): UserError {
  return new UserError(message, { at: { file, line: keyRange(data, path).line }, hint });
}

/** The keys that the object at `path` may have. */
function keysAt(schema: z.ZodType, path: DataPath): string[] {
  const withBranches = (node: unknown): Record<string, unknown>[] =>
    isRecord(node) ? [node, ...[node.anyOf, node.oneOf].flat().flatMap(withBranches)] : [];
  const child = (node: Record<string, unknown>, step: PropertyKey): unknown =>
    (isRecord(node.properties) && node.properties[String(step)]) || node.items || node.additionalProperties;
  let nodes = withBranches(schema.toJSONSchema({ io: 'input', unrepresentable: 'any' }));
  for (const step of path) nodes = nodes.flatMap((node) => withBranches(child(node, step)));
  return nodes.flatMap((node) => Object.keys(node.properties ?? {}));
}

/** Parses `value`, which stands at `base` in its file, or throws an error that names the line and the nearest key. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  origin: Origin,
  base: DataPath = [],
): z.output<Schema> {
  const result = schema.safeParse(value, { reportInput: true, jitless: true });
  if (result.success) return result.data;
  const { issues } = result.error;
  // A misspelt key also makes the right one missing; the slip is the better thing to say.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? (issues[0] as z.core.$ZodIssue);
  const path = [...base, ...issue.path];
  if (issue.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys;
    throw errorAt(origin, [...path, key], `Unknown key "${key}".`, didYouMean(key, keysAt(schema, issue.path)));
  }
  const misspelt = issue.code === 'invalid_value' && typeof issue.input === 'string';
  const hint = misspelt ? didYouMean(String(issue.input), issue.values.map(String)) : undefined;
  throw errorAt(origin, path, `${path.join('.') || 'The top level'}: ${issue.message}.`, hint);
}
