import { parse, TomlError } from 'smol-toml';
import type { ParsedJson } from './json.ts';
import { type DataPath, type Located, pointer } from './located.ts';
import type { Source } from './source.ts';

/** `[mcp_servers.tides]` or `[[hooks.Stop]]`. */
const TABLE = /^\s*(\[\[?)([^[\]]+)\]/;
const ASSIGNMENT = /^\s*([\w"'.-]+)\s*=/;

function stepsOf(dottedKey: string): string[] {
  return [...dottedKey.matchAll(/"([^"]*)"|'([^']*)'|[\w-]+/g)].map((step) => step[1] ?? step[2] ?? step[0]);
}

/** The parser gives no positions, so each table and key is placed on the first line that names it. */
function lineRanges(source: Source): Located['ranges'] {
  const ranges: Located['ranges'] = {};
  const lastIndexes = new Map<string, number>();
  let table: PropertyKey[] = [];
  const record = (path: DataPath, line: number): void => {
    for (let length = 1; length <= path.length; length++) {
      ranges[pointer(path.slice(0, length))] ??= { value: source.lineRange(line) };
    }
  };
  for (const [index, line] of source.lines.entries()) {
    const [, brackets, name] = TABLE.exec(line) ?? [];
    const key = ASSIGNMENT.exec(line)?.[1];
    if (key) record([...table, ...stepsOf(key)], index + 1);
    if (!name) continue;
    const steps = stepsOf(name);
    table = [];
    for (const [depth, step] of steps.entries()) {
      const at = pointer([...table, step]);
      if (brackets === '[[' && depth === steps.length - 1) lastIndexes.set(at, (lastIndexes.get(at) ?? -1) + 1);
      const item = lastIndexes.get(at);
      table.push(...(item === undefined ? [step] : [step, item]));
    }
    record(table, index + 1);
  }
  return ranges;
}

export function parseToml(source: Source): ParsedJson {
  try {
    // Through JSON, because facts hold no dates.
    return { data: { value: JSON.parse(JSON.stringify(parse(source.text))), ranges: lineRanges(source) } };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the file, which may hold a secret.
    const message = error.message.replace(/^Invalid TOML document: |\n.*/gs, '');
    const range = source.lineRange(Math.min(error.line, source.lines.length));
    return { data: { value: null, ranges: {} }, error: { message, range } };
  }
}
