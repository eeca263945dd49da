import hashSigns from '../../../agent-files/instructions/hash-signs.reader.ts';
import { remembered } from '../../../core/collections.ts';
import type { Edit } from '../../../core/edit.ts';
import type { Report } from '../../../core/finding.ts';
import { place } from '../../../core/range.ts';
import { count, listed, withCommas } from '../../../core/text.ts';
import { characterCount } from '../../../parse/characters.ts';
import type { Datum } from '../../../parse/datum.ts';
import type { HeaderFault } from '../../../parse/header.ts';
import type { Project } from '../../../project/project.ts';
import { nearMiss } from '../../../runtimes/near-miss.ts';

// What the rules for scoped rules, skills and subagents have in common.

export function reportFault(path: string, fault: HeaderFault, consequence: string, subject = 'frontmatter'): Report {
  const { range, problem, hint, fix } = fault;
  return { at: place(path, range), message: `The ${subject} ${problem}, so ${consequence}.`, hint, fix };
}

/** By the list of known keys. A project's own key tends to stand in each of its skills. */
const knownSlips = new WeakMap<readonly string[], Map<string, string | undefined>>();

/** A key that is a slip for a known one which the map lacks. Other unknown keys are the user's own, or newer than we are. */
export function* misspeltKeys(
  map: Datum,
  known: readonly string[],
  reader: string,
  holdsAnyway?: (meant: string, field: Datum) => boolean,
): Iterable<Report> {
  const slips = remembered(knownSlips, known, () => new Map<string, string | undefined>());
  for (const key of map.keys()) {
    const meant = remembered(slips, key, () => nearMiss(key, known));
    if (!meant || map.get(meant).exists) continue;
    const field = map.get(key);
    yield {
      at: field.keyAt,
      severity: holdsAnyway?.(meant, field) ? 'info' : undefined,
      message: `${reader} has no key "${key}", so its value is ignored.`,
      hint: `Write "${meant}".`,
    };
  }
}

/** `isClosed`: any other word is a fault, not only a slip for a known one. */
export function* unknownValues(
  map: Datum,
  values: Readonly<Record<string, readonly string[]>>,
  reader: string,
  isClosed: boolean,
): Iterable<Report> {
  for (const [key, known] of Object.entries(values)) {
    const field = map.get(key);
    const { text } = field;
    if (!text || known.includes(text)) continue;
    const meant = nearMiss(text, known);
    if (!meant && !isClosed) continue;
    const hint = meant ? `Write "${meant}".` : `Use ${listed(known, 'or')}.`;
    yield {
      at: field.at,
      message: `${reader} does not know "${text}" as a value of "${key}", so it has no effect.`,
      hint,
    };
  }
}

/** The edit that turns a list on one line, such as `[file]`, into that text. */
export function quotingFix(project: Project, { file, at, value }: Datum): Edit[] | undefined {
  const written = /^\[.*\]$/.exec(
    project
      .text(file)
      ?.split('\n', at.line)
      .at(-1)
      ?.slice(at.column - 1)
      .trimEnd() ?? '',
  )?.[0];
  if (!Array.isArray(value) || !written) return undefined;
  const range = { line: at.line, column: at.column, endLine: at.line, endColumn: at.column + written.length };
  return [{ range, text: JSON.stringify(written) }];
}

/** In YAML, ` #` ends an unquoted value. A remark after a finished sentence, or set off by more space, was meant. */
export function* cutByComment(project: Project, field: Datum, reader: string): Iterable<Report> {
  const { file, key } = field;
  if (!field.data.ranges[`/${key}`]) return;
  const { keyAt, at } = field;
  const lineNumber = field.exists ? at.endLine : keyAt.line;
  if (!project.facts(hashSigns, file)?.includes(lineNumber)) return;
  const lines = project.lines(file).slice(0, lineNumber);
  const line = lines.at(-1) ?? '';
  const end = field.exists ? at.endColumn - 1 : line.indexOf(':') + 1;
  const lost = /^ (#.*)/.exec(line.slice(end))?.[1]?.trimEnd();
  if (!lost || /^["'|>[]/.test(lines[at.line - 1]?.charAt(at.column - 1) ?? '')) return;
  const isRemark = /^#(\s|TODO|FIXME|NOTE)/.test(lost);
  if (isRemark && (!field.exists || /[.!?]$/.test(line.slice(0, end)))) return;
  const range = { line: lineNumber, column: end + 2, endLine: lineNumber, endColumn: end + 2 + lost.length };
  const column = field.exists ? at.column : range.column;
  const quoted = JSON.stringify(line.slice(column - 1).trimEnd());
  yield {
    at: place(file, range),
    message: `YAML reads " #" as a comment, so ${reader} loses the last ${count(lost.length, 'character')} of "${key}".`,
    hint: 'Put the value in quotes. If this is a comment, give it a line of its own.',
    fix: !isRemark && keyAt.line === lineNumber ? [{ range: { ...range, column }, text: quoted }] : undefined,
  };
}

/** `text` is the end of the file, or all of it. The report is on the line that passes the limit. */
export function* overLimit(
  project: Project,
  path: string,
  text: string,
  max: number | undefined,
  limitOf: string,
): Iterable<Report> {
  if (max === undefined || text.length <= max || characterCount(text) <= max) return;
  const before = (project.text(path) ?? '').slice(0, -text.length) + [...text].slice(0, max).join('');
  const line = before.split('\n').length;
  yield {
    at: place(path, { line, column: 1, endLine: line, endColumn: 1 }),
    message: `The text has ${count(characterCount(text), 'character')}, and passes ${limitOf} of ${withCommas(max)} at line ${line}.`,
    hint: 'Split the file, or move long procedures into a skill.',
  };
}
