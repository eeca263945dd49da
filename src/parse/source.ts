import type { Nodes, Root } from 'mdast';
import { remembered } from '../core/collections.ts';
import { LineIndex, type Range } from '../core/range.ts';
import { normalise } from '../core/text.ts';
import type { JsonDialect, ParsedJson } from './json.ts';
import defer * as jsonParser from './json.ts';
import { checkMarkdownLimits } from './limits.ts';
import type { Located, SyntaxProblem } from './located.ts';
import { descendants, FRONTMATTER, spanOf } from './markdown.ts';
import { parseMarkdown } from './tree.ts';
import type { ParsedYaml } from './yaml.ts';
import defer * as yamlParser from './yaml.ts';

export interface Frontmatter {
  /** The value is null when the frontmatter is empty or invalid. */
  data: Located;
  error?: SyntaxProblem;
  /** The YAML between the fences, and its offset in the file's text. */
  yaml: string;
  yamlStart: number;
  bodyStart: number;
}

/** What is known of a text so far. */
class Parses {
  index?: LineIndex;
  lines?: string[];
  tree?: Root;
  /** All but the text, which is half of a tree and seldom asked for. */
  nodes?: Nodes[];
  frontmatter?: Frontmatter;
  isWithinLimits = false;
  readonly derived = new Map<unknown, unknown>();
}

/** One file's text and its parses, each made on first use. Offsets refer to `text`. */
export class Source {
  /** Without a BOM and with `\n` line endings, so that no reader has to care. */
  readonly text: string;
  readonly #parses: Parses;

  /** Skills and rules are often kept in several copies, so a file takes over the parses of an equal `previous` one. */
  constructor(
    readonly path: string,
    /** As saved. */
    readonly raw: string,
    previous?: Source,
  ) {
    const isCopy = previous?.raw === raw;
    this.text = isCopy ? previous.text : normalise(raw);
    this.#parses = isCopy ? previous.#parses : new Parses();
  }

  get index(): LineIndex {
    this.#parses.index ??= new LineIndex(this.text);
    return this.#parses.index;
  }

  get lines(): readonly string[] {
    this.#parses.lines ??= this.text.split('\n');
    return this.#parses.lines;
  }

  range(start: number, end: number): Range {
    return this.index.range(start, end);
  }

  lineRange(line: number): Range {
    return { line, column: 1, endLine: line, endColumn: (this.lines[line - 1]?.length ?? 0) + 1 };
  }

  rangeOf(node: Nodes): Range {
    const { start, end } = spanOf(node);
    return this.range(start, end);
  }

  get isMarkdown(): boolean {
    return /\.(?:md|mdc|markdown)$/i.test(this.path);
  }

  /** Throws `FileError` if this is Markdown past a limit, or its frontmatter is. */
  checkLimits(): void {
    if (!this.isMarkdown) return;
    this.#checkMarkdownLimits();
    this.frontmatter();
  }

  /** The dominant cost of a run: test `text` cheaply first, and ask only when there is something to find. */
  markdown(): Root {
    this.#checkMarkdownLimits();
    this.#parses.tree ??= parseMarkdown(this.text);
    return this.#parses.tree;
  }

  /** The Markdown nodes of the given types, in document order. */
  nodes<Type extends Nodes['type']>(...types: Type[]): readonly Extract<Nodes, { type: Type }>[] {
    return remembered(this.#parses.derived, types.join(), () => {
      const isWanted = ({ type }: Nodes): boolean => types.includes(type as Type);
      if (types.includes('text' as Type)) return descendants(this.markdown()).filter(isWanted);
      this.#parses.nodes ??= descendants(this.markdown()).filter(({ type }) => type !== 'text');
      return this.#parses.nodes.filter(isWanted);
    }) as Extract<Nodes, { type: Type }>[];
  }

  /** Computes a view of the text once, however many readers ask. The function is the key. `path` may only go into errors. */
  derive<T>(compute: (source: Source) => T): T {
    return remembered(this.#parses.derived, compute, () => compute(this)) as T;
  }

  /** Needs no Markdown tree. Undefined unless a closed `---` block starts on line 1. */
  frontmatter(): Frontmatter | undefined {
    if (this.#parses.frontmatter) return this.#parses.frontmatter;
    const [whole, opening = '', yaml = ''] = FRONTMATTER.exec(this.text) ?? [];
    if (!whole) return undefined;
    const { documents, error } = this.yaml(opening.length, opening.length + yaml.length);
    const data = documents[0] ?? { value: null, ranges: {} };
    this.#parses.frontmatter = { data, error, yaml, yamlStart: opening.length, bodyStart: whole.length };
    return this.#parses.frontmatter;
  }

  /** The text after any frontmatter. */
  body(): string {
    return this.text.slice(FRONTMATTER.exec(this.text)?.[0].length ?? 0);
  }

  /** Reads the whole text, or a part such as a fence's content, as YAML. */
  yaml(start = 0, end: number = this.text.length): ParsedYaml {
    return yamlParser.parseYaml(this.path, this.text.slice(start, end), (from, to) =>
      this.range(start + from, start + to),
    );
  }

  json(dialect: JsonDialect = 'json', start = 0, end: number = this.text.length): ParsedJson {
    const locate = (from: number, to: number): Range => this.range(start + from, start + to);
    return jsonParser.parseJson(this.path, this.text.slice(start, end), locate, dialect);
  }

  #checkMarkdownLimits(): void {
    if (!this.#parses.isWithinLimits) checkMarkdownLimits(this.path, this.text, this.lines);
    this.#parses.isWithinLimits = true;
  }
}
