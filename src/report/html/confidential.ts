// A page is passed on, so it hides more than a terminal does: also what a comment, the baseline or `off` keeps from
// being reported, and what is only likely to be a credential.
import { OPTION_TYPES } from '../../config/option-types.ts';
import { remembered } from '../../core/collections.ts';
import type { Finding } from '../../core/finding.ts';
import { nameOf } from '../../core/paths.ts';
import { LineIndex, type Place, type Range } from '../../core/range.ts';
import { effectiveSetting } from '../../lint/settings.ts';
import { likelyCredentials, redacted } from '../../parse/credentials.ts';
import { aroundFaultyFiles } from '../../project/isolate.ts';
import type { Project } from '../../project/project.ts';
import copyRule from '../../rules/guardrail/confidential-text.ts';
import { confidentialTexts } from '../../rules/guardrail/shared/confidential-texts.ts';
import { CopyFinder } from '../../rules/guardrail/shared/copied-runs.ts';
import serverRule from '../../rules/mcp/secret.ts';

const MASK = '[redacted]';
/** A message quotes less than the rule takes for a copy. */
const QUOTED_WORDS = 6;
/** A stretch of a key that is too long to be in another text by chance. */
const KEY_PART = /(?<![\w-])(?=[\w-]{0,64}\d)[\w-]{10,}/g;
/** A path has many words, and no spaces. Nor have some scripts. */
const IS_PROSE = /\s\S+\s+\S+\s|\P{ASCII}/u;

/** Letters and digits in lower case, with one space around each word. */
function wordsOf(text: string): string {
  return ` ${text.toLowerCase()} `.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ');
}

/** What the page may not show: credentials, the confidential files, and what is copied from those. */
export class Confidential {
  readonly #originals: ReadonlyMap<string, string>;
  /** The paths of the originals, and each name that no other file has. */
  readonly #names: string[];
  readonly #quotations: CopyFinder;
  readonly #ranges = new Map<string, Range[]>();
  readonly #concealed = new Map<string, string>();
  #keys = '';
  #copiedLines = '';

  /** Searches the artifacts, and the `files` that the page quotes. */
  static async of(project: Project, files: readonly string[], findings: readonly Finding[]): Promise<Confidential> {
    const options = copyRule.options?.(OPTION_TYPES).parse(effectiveSetting(project.config, copyRule).options);
    const originals = confidentialTexts(project, options?.folders ?? []);
    const confidential = new Confidential(project, originals);
    const copies = new CopyFinder(originals, options?.minWords ?? QUOTED_WORDS);
    for (const file of new Set([...project.candidates.keys(), ...files])) {
      const text = originals.has(file) ? '' : (project.text(file) ?? '');
      const lines = new LineIndex(text);
      for (const { start, end } of likelyCredentials(text)) confidential.#addKey({ file, ...lines.range(start, end) });
      for (const { start, end } of originals.size > 0 ? copies.runsIn(text) : [])
        confidential.#addCopy({ file, ...lines.range(start, end) });
    }
    // A server's key is known by its name, not by its shape.
    const inServers = await aroundFaultyFiles(project, async (view) => [
      ...(await serverRule.check({ project: view, options: undefined })),
    ]);
    for (const { at } of inServers) confidential.#addKey(at);
    // An override can give some files other options.
    for (const finding of findings) if (finding.rule === copyRule.id) confidential.#addCopy(finding);
    return confidential;
  }

  private constructor(
    readonly project: Project,
    originals: ReadonlyMap<string, string>,
  ) {
    const taken = new Set(project.files.filter((file) => !originals.has(file)).map(nameOf));
    this.#originals = originals;
    this.#names = [...originals.keys()].map((file) => (taken.has(nameOf(file)) ? file : nameOf(file)));
    this.#quotations = new CopyFinder(originals, QUOTED_WORDS);
  }

  #addKey(at: Place): void {
    remembered(this.#ranges, at.file, () => []).push(at);
    const text = this.#linesOf(at);
    const lastLine = text.lastIndexOf('\n') + 1;
    this.#keys += `${text.slice(at.column - 1, lastLine + at.endColumn - 1)}\n`;
  }

  #addCopy(at: Place): void {
    remembered(this.#ranges, at.file, () => []).push(at);
    this.#copiedLines += wordsOf(this.#linesOf(at));
  }

  #linesOf({ file, line, endLine }: Place): string {
    return (this.project.text(file) ?? '')
      .split('\n', endLine)
      .slice(line - 1)
      .join('\n');
  }

  /** Whether any line of a place is confidential. */
  touches({ file, line, endLine }: Place): boolean {
    const ranges = this.#ranges.get(file) ?? [];
    return this.#originals.has(file) || ranges.some((range) => range.line <= endLine && line <= range.endLine);
  }

  /** Whether a text names a confidential file, and so may go on to quote its headings. */
  isNamedIn(text: string): boolean {
    return this.#names.some((name) => text.includes(name));
  }

  /** Returns the text with a mask over each credential, part of one, or quotation of something confidential. */
  conceal(text: string): string {
    return remembered(this.#concealed, text, () =>
      this.#withoutCopies(redacted(text))
        .replace(KEY_PART, (part) => (this.#keys.includes(part) ? MASK : part))
        .replace(/"([^"]+)"/g, (quoted, inner: string) => (this.isCopied(inner) ? `"${MASK}"` : quoted)),
    );
  }

  /** Whether a short text, such as a title, stands on a line that is copied from a confidential file. */
  isCopied(quotation: string): boolean {
    const words = wordsOf(quotation);
    return words !== ' ' && this.#copiedLines.includes(quotation.endsWith('…') ? words.trimEnd() : words);
  }

  #withoutCopies(text: string): string {
    const runs = this.#originals.size > 0 ? this.#quotations.runsIn(text) : [];
    return runs
      .filter(({ start, end }) => IS_PROSE.test(text.slice(start, end)))
      .reduceRight((rest, { start, end }) => rest.slice(0, start) + MASK + rest.slice(end), text);
  }
}
