import type { AST } from 'toml-eslint-parser';
import defer * as parser from 'toml-eslint-parser';
import { FileError } from '../core/errors.ts';
import type { Range } from '../core/range.ts';
import type { ParsedJson } from './json.ts';
import { LIMITS } from './limits.ts';
import { type DataPath, type Located, pointer } from './located.ts';
import type { Source } from './source.ts';

/** A table that has a `[header]`. Its lines run from there to its last value. */
export interface TomlTable {
  key: DataPath;
  line: number;
  lastLine: number;
}

export interface ParsedToml extends ParsedJson {
  tables: TomlTable[];
  /** Each without its `#`. */
  comments: { line: number; text: string }[];
}

/** The parser notices these only at the next token, which may be lines below. */
const UNFINISHED = /^(?:unspecified|unterminated|expected equal|the key, equals)/;

type Container = Record<PropertyKey, unknown>;

/** Facts are JSON, which has no dates, no infinity and no integer above 2^53: those stay as they are written. */
function scalarOf(node: AST.TOMLValue): unknown {
  if (node.kind === 'integer') return Number.isSafeInteger(node.value) ? node.value : String(node.bigint);
  if (node.kind === 'float') return Number.isFinite(node.value) ? node.value : null;
  return 'datetime' in node ? node.datetime : node.value;
}

/** Collects the value and its positions in one pass over the tree. */
class DataBuilder {
  readonly data: Located<Container> = { value: {}, ranges: {} };

  constructor(readonly source: Source) {}

  addTable({ resolvedKey, key, body }: AST.TOMLTable): void {
    this.#set(resolvedKey, {}, key, key);
    for (const pair of body) this.addPair(resolvedKey, pair);
  }

  addPair(table: DataPath, { key, value }: AST.TOMLKeyValue): void {
    const steps = key.keys.map((step) => (step.type === 'TOMLBare' ? step.name : step.value));
    this.#addValue([...table, ...steps], value, key);
  }

  #addValue(path: DataPath, node: AST.TOMLContentNode, key?: AST.TOMLKey): void {
    this.#set(path, node.type === 'TOMLValue' ? scalarOf(node) : node.type === 'TOMLArray' ? [] : {}, node, key);
    if (node.type === 'TOMLInlineTable') for (const pair of node.body) this.addPair(path, pair);
    if (node.type === 'TOMLArray')
      for (const [index, item] of node.elements.entries()) this.#addValue([...path, index], item);
  }

  /** A table that only a dotted key implies is placed at the first key that names it. */
  #set(path: DataPath, value: unknown, node: AST.TOMLNode, key?: AST.TOMLKey): void {
    const rangeOf = ({ range }: AST.TOMLNode): Range => this.source.range(...range);
    if (path.length > LIMITS.nesting) {
      const message = `TOML is nested more than ${LIMITS.nesting} deep.`;
      throw new FileError(this.source.path, 'too-complex', message, rangeOf(node));
    }
    let container = this.data.value;
    for (const [depth, step] of path.entries()) {
      const next = path[depth + 1];
      if (!Object.hasOwn(container, step)) {
        const own = next === undefined ? value : typeof next === 'number' ? [] : {};
        // Assignment would take a key named `__proto__` for the prototype.
        Object.defineProperty(container, step, { value: own, enumerable: true, writable: true, configurable: true });
        const range = rangeOf(next === undefined ? node : (key ?? node));
        this.data.ranges[pointer(path.slice(0, depth + 1))] = key
          ? { key: rangeOf(key), value: range }
          : { value: range };
      }
      container = container[step] as Container;
    }
  }
}

/** Throws `FileError` past a limit. */
export function parseToml(source: Source): ParsedToml {
  let program: AST.TOMLProgram;
  try {
    program = parser.parseTOML(source.text, { tomlVersion: '1.1' });
  } catch (error) {
    if (error instanceof RangeError) throw new FileError(source.path, 'too-complex', 'TOML is nested too deep.');
    if (!(error instanceof parser.ParseError)) throw error;
    const message = error.message.replace(/^[A-Z]/, (first) => first.toLowerCase());
    const before = source.text.slice(0, error.index).trimEnd();
    const offset = UNFINISHED.test(message) || before.endsWith('=') ? before.length : error.index;
    const range = source.lineRange(source.index.lineAt(offset));
    return { data: { value: null, ranges: {} }, error: { message, range }, tables: [], comments: [] };
  }
  const builder = new DataBuilder(source);
  const tables: TomlTable[] = [];
  for (const node of program.body[0].body) {
    if (node.type === 'TOMLKeyValue') builder.addPair([], node);
    else {
      builder.addTable(node);
      tables.push({ key: node.resolvedKey, line: node.loc.start.line, lastLine: node.loc.end.line });
    }
  }
  const comments = program.comments.map(({ loc, value }) => ({ line: loc.start.line, text: value }));
  return { data: builder.data, tables, comments };
}
