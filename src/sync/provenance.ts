import { groupBy, remembered } from '../core/collections.ts';
import { UserError } from '../core/errors.ts';
import type { Place } from '../core/range.ts';
import { FRONTMATTER } from '../parse/markdown.ts';
import type { Project } from '../project/project.ts';
import { RUNTIMES } from '../runtimes/index.ts';
import { alignWithSources, type SourceLine } from './alignment.ts';
import type { State } from './judge.ts';
import { findOutput } from './reconcile.ts';
import type { Address } from './record.ts';

export interface GeneratedOutput {
  address: Address;
  sources: readonly string[];
  state: State;
}

/** A place in generated output, followed back. */
export interface Trace {
  output: GeneratedOutput;
  /** Absent if no source has that text: it is the template's, a hand edit, or left from an older source. */
  origin?: Place;
  /** The lines there and here are the same, so an edit to one fits the other. */
  isVerbatim: boolean;
}

/** An output as it stands in its file. */
interface Extent {
  output: GeneratedOutput;
  line: number;
  endLine: number;
  content: string;
  origins?: (SourceLine | undefined)[];
}

const GLOB_KEYS = new Set(RUNTIMES.flatMap(({ rules }) => rules?.globsKey ?? []));
/** The key that a line of YAML, TOML or JSON sets. */
const KEY = /^\s*["']?([\w-]+)["']?\s*[:=]/;

function onLine(file: string, line: number, column: number, length: number): Place {
  return { file, line, column, endLine: line, endColumn: column + length };
}

/** Says which source's line a line of output comes from. Files are read and aligned only when they are asked about. */
export class Provenance {
  readonly #outputs: Map<string, GeneratedOutput[]>;
  readonly #extents = new Map<string, Extent[]>();
  #bySource?: Map<string, GeneratedOutput[]>;

  constructor(
    readonly project: Project,
    outputs: readonly GeneratedOutput[],
  ) {
    this.#outputs = groupBy(outputs, ({ address }) => address.path);
  }

  /** Returns the whole files that are made of this source alone. */
  filesFrom(source: string): string[] {
    this.#bySource ??= groupBy(
      [...this.#outputs.values()].flat().filter(({ address }) => address.block === undefined && !address.key),
      ({ sources }) => sources.join('\0'),
    );
    return this.#bySource.get(source)?.map(({ address }) => address.path) ?? [];
  }

  /** Undefined for a place in the user's own text. */
  originOf(place: Place): Trace | undefined {
    const path = this.#outputs.has(place.file) ? place.file : (this.project.workspace.realPath(place.file) ?? '');
    const extent = remembered(this.#extents, path, () => this.#extentsIn(path)).find(
      ({ line, endLine }) => line <= place.line && place.line <= endLine,
    );
    if (!extent) return undefined;
    const { output } = extent;
    const aligned = output.address.key ? undefined : this.#aligned(extent, place.line);
    if (aligned?.line === undefined) return { output, origin: this.#search(extent, place, aligned), isVerbatim: false };
    const shift = aligned.line - place.line;
    const there = this.project.lines(aligned.file).slice(aligned.line - 1, place.endLine + shift);
    const isVerbatim =
      there.join('\n') ===
      this.project
        .lines(place.file)
        .slice(place.line - 1, place.endLine)
        .join('\n');
    const { column, endColumn } = place;
    if (isVerbatim)
      return {
        output,
        origin: { file: aligned.file, line: aligned.line, column, endLine: place.endLine + shift, endColumn },
        isVerbatim,
      };
    const whole = onLine(aligned.file, aligned.line, 1, there[0]?.length ?? 0);
    return {
      output,
      origin: this.#find(this.#excerpt(place), aligned.file, aligned.line, aligned.line) ?? whole,
      isVerbatim,
    };
  }

  #extentsIn(path: string): Extent[] {
    const outputs = this.#outputs.get(path) ?? [];
    const recorded = outputs.map(({ address }) => address);
    return outputs.flatMap((output) => {
      try {
        const {
          content,
          line = 1,
          endLine = Infinity,
        } = findOutput(this.project.workspace, output.address, recorded) ?? {};
        return typeof content === 'string' ? { output, line, endLine, content } : [];
      } catch (error) {
        // Where the parts cannot be told from the user's text, all of it counts as the user's.
        if (error instanceof UserError) return [];
        throw error;
      }
    });
  }

  /** The fence around frontmatter stands for the whole file, so it has no line of its own in the source. */
  #aligned(extent: Extent, line: number): SourceLine | undefined {
    extent.origins ??= alignWithSources(
      extent.content,
      extent.output.sources.map((file) => ({ file, text: this.project.lines(file).join('\n') })),
    );
    return line === 1 && FRONTMATTER.test(extent.content) ? undefined : extent.origins[line - extent.line];
  }

  #excerpt({ file, line, column, endLine, endColumn }: Place): string {
    const text =
      this.project.lines(file)[line - 1]?.slice(column - 1, endLine === line ? endColumn - 1 : undefined) ?? '';
    return text.trim().replace(/^(["'])(.*)\1$/, '$2');
  }

  #find(text: string, file: string, from = 1, to = Infinity): Place | undefined {
    if (!/[\p{L}\p{N}]/u.test(text)) return undefined;
    const lines = this.project.lines(file);
    const index = lines.findIndex((line, at) => at >= from - 1 && at < to && line.includes(text));
    return index < 0 ? undefined : onLine(file, index + 1, (lines[index]?.indexOf(text) ?? 0) + 1, text.length);
  }

  /** For a line that was translated: the same words in a source, or else the same key. */
  #search({ output, content, line }: Extent, place: Place, pointed?: SourceLine): Place | undefined {
    const { address, state } = output;
    const sources = pointed ? [pointed.file] : output.sources;
    const excerpt = this.#excerpt(place);
    const first = (find: (file: string) => Place | undefined): Place | undefined => sources.map(find).find(Boolean);
    if (address.key) {
      // One file holds all the entries, so the search starts at this one's name.
      const name = JSON.stringify(address.key.at(-1));
      const entry = first((file) => this.#find(name, file));
      if (state !== 'current') return undefined;
      return (
        (entry && this.#find(excerpt, entry.file, entry.line)) ?? first((file) => this.#find(excerpt, file)) ?? entry
      );
    }
    const headLines = (FRONTMATTER.exec(content)?.[0].split('\n').length ?? 1) - 1;
    const above = place.line - line < headLines ? this.project.lines(place.file).slice(0, place.line) : [];
    const written = KEY.exec(above.findLast((each) => KEY.test(each)) ?? '')?.[1];
    const key = written && (GLOB_KEYS.has(written) ? 'globs' : written);
    const setting = key ? first((file) => this.#find(`${key}:`, file)) : undefined;
    if (state !== 'current') return undefined;
    return (
      (setting ? this.#find(excerpt, setting.file, setting.line) : first((file) => this.#find(excerpt, file))) ??
      setting
    );
  }
}
