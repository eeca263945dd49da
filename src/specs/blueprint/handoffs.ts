import { nameOf } from '../../core/paths.ts';
import type { Range } from '../../core/range.ts';
import { matchesOf } from '../../core/text.ts';
import { spanOf } from '../../parse/markdown.ts';
import type { Source } from '../../parse/source.ts';
import type { Section } from './sections.ts';

/** A note that one stage of a pipeline leaves for the next. */
export interface HandoffInput {
  /** As written. */
  path: string;
  range: Range;
}

export interface Handoffs {
  read: HandoffInput[];
  /** File names in lower case, with `*` for a placeholder. `*` alone is a handoff whose file is not named. */
  written: string[];
}

const HANDOFF = /hand[\p{Pd}_ ]?(?:off|over)/iu;
/** A Markdown file with its folders, which may hold placeholders. */
const NOTE_PATH = /(?<![\p{L}\p{N}_./\\{}<>$-])[\p{L}\p{N}_./\\{<$][\p{L}\p{N}_./\\{}<>$*-]{0,300}\.[mM][dD]\b/gu;
const PLACEHOLDER = /\$?\{+[^{}]*\}+|<[^<>]*>|\$\w+|\*/g;
/** The note may be absent, or comes from a person. */
const NOT_OWED =
  /\b(?:if|when|optional(?:ly)?|unless|may|any|do not|don['’]t|never)\b|\b(?:from|by) (?:the |a |an )?(?:\w+ )?(?:user|human|person|team|owner|designer|orchestrator)s?\b/i;
const WRITES =
  /\b(?:writ(?:e|es|ing)|creat(?:e|es|ing)|sav(?:e|es|ing)|produces?|generates?|leaves?|outputs?|appends?|records?|copy)\b/i;

/** The name under which notes are compared. */
export function noteName(path: string): string {
  return nameOf(path.replaceAll('\\', '/')).toLowerCase().replace(PLACEHOLDER, '*');
}

function notesIn(line: string): string[] {
  const names = (line.match(NOTE_PATH) ?? []).map(noteName);
  return names.length === 0 && HANDOFF.test(line) ? ['*'] : names;
}

/** The notes that lines with a verb such as "write" name. */
export function handoffsWrittenIn(lines: readonly string[]): string[] {
  const named = lines
    .filter((line) => line.length < 2000 && /\.md/i.test(line) && WRITES.test(line))
    .flatMap((line) => line.match(NOTE_PATH) ?? []);
  return [...new Set(named.map(noteName))];
}

function linesOf(source: Source, section: Section | undefined): { text: string; line: number }[] {
  const [first, last] = [section?.content[0], section?.content.at(-1)];
  if (!first || !last) return [];
  const [from, to] = [spanOf(first).start, spanOf(last).end].map((offset) => source.index.lineAt(offset)) as [
    number,
    number,
  ];
  return source.lines.slice(from - 1, to).map((text, index) => ({ text, line: from + index }));
}

/** An input is a handoff note by its file's name, or by its label: `Handoff: {FEAT_DIR}/notes.md`. */
function inputsIn(text: string, line: number): HandoffInput[] {
  if (!HANDOFF.test(text) || NOT_OWED.test(text)) return [];
  const paths = matchesOf(NOTE_PATH, text);
  const isLabelled = paths.length === 1 && HANDOFF.test(text.slice(0, paths[0]?.index));
  return paths
    .filter(({ 0: path }) => (isLabelled || HANDOFF.test(noteName(path))) && !noteName(path).includes('*'))
    .filter(({ 0: path }) => !/template|example/i.test(path))
    .map(({ 0: path, index }) => ({
      path,
      range: { line, column: index + 1, endLine: line, endColumn: index + path.length + 1 },
    }));
}

/** The handoff notes among a prompt's inputs, and the notes that it may write. */
export function readHandoffs(source: Source, inputs: Section | undefined, outputs: Section | undefined): Handoffs {
  const inputLines = linesOf(source, inputs);
  const isInput = new Set(inputLines.map(({ line }) => line));
  // "If they exist:" governs the lines below it.
  const optionalFrom = inputLines.findIndex(({ text }) => /^#|:[*_\s]*$/.test(text) && NOT_OWED.test(text));
  const owed =
    inputs && NOT_OWED.test(inputs.title) ? [] : inputLines.slice(0, optionalFrom < 0 ? undefined : optionalFrom);
  const written = [
    ...linesOf(source, outputs).flatMap(({ text }) => notesIn(text)),
    ...handoffsWrittenIn(source.lines.filter((_, index) => !isInput.has(index + 1))),
  ];
  return { read: owed.flatMap(({ text, line }) => inputsIn(text, line)), written: [...new Set(written)] };
}
