import { isRecord } from '../core/collections.ts';
import { UserError } from '../core/errors.ts';
import type { Workspace } from '../core/workspace.ts';
import { CONFIG_FILE } from '../io/root.ts';
import { Source } from '../parse/source.ts';
import type { Config } from './schema.ts';
import defer * as schema from './schema.ts';
import { validate } from './validate.ts';

const MISNAMED = ['agentlint.config.yml', 'agentlint.config.json', 'agentgen.config.yaml'];

/** `rules:` with everything under it commented out reads as null, and means nothing. */
function withoutEmptyKeys(value: unknown): unknown {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null)) : value;
}

/** The text of the project's configuration, empty if it has none. */
export function configTextOf(workspace: Workspace): string {
  const text = workspace.read(CONFIG_FILE);
  const misnamed = text === undefined ? MISNAMED.find((file) => workspace.entry(file)) : undefined;
  if (misnamed)
    throw new UserError('This file is never read.', { at: { file: misnamed }, hint: `Rename it to ${CONFIG_FILE}.` });
  return text ?? '';
}

/** The project's configuration, or the defaults if it has none. */
export function loadConfig(workspace: Workspace): Config {
  return parseConfig(configTextOf(workspace));
}

export function parseConfig(text: string): Config {
  const { documents, error } = text === '' ? { documents: [], error: undefined } : new Source(CONFIG_FILE, text).yaml();
  if (error) throw new UserError(`Invalid YAML: ${error.message}.`, { at: { file: CONFIG_FILE, ...error.range } });
  const [data = { value: null, ranges: {} }, second] = documents.filter(({ value }) => value !== null);
  if (second) {
    const at = { file: CONFIG_FILE, line: second.ranges['']?.value.line };
    throw new UserError('A second YAML document starts here.', { at, hint: 'Remove the "---" above it.' });
  }
  const origin = { file: CONFIG_FILE, data };
  return { ...validate(schema.configSchema, withoutEmptyKeys(data.value ?? {}), origin), origin };
}
