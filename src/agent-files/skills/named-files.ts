import type { Range } from '../../core/range.ts';
import { matchesOf } from '../../core/text.ts';
import { findFences } from '../../parse/fences.ts';
import { nestedExampleLines } from '../../parse/nested-examples.ts';
import type { Source } from '../../parse/source.ts';

/** A relative path in a code span of a skill. */
export interface NamedFile {
  path: string;
  range: Range;
  /** The text around it speaks of an example, of something to write or of something that may be absent. */
  mayBeAbsent: boolean;
}

const CODE_SPAN = /`([^`]{1,300})`/g;
/** `references/a.md` or `${CLAUDE_SKILL_DIR}/a.py`, alone or after the program that runs it. */
const PATH_IN_SPAN =
  /^((?:(?:python3?|node|bash|sh|uv run|npx tsx|bun|ruby|cat) )?["']?)((?:\$\{CLAUDE_SKILL_DIR\}|\{baseDir\}|\.|[\w-]+)\/[\p{L}\p{N}_./-]+\.[A-Za-z]\w{0,5})(?:$|["' #:])/u;
/** Words before a path that make it an example, something to write, or a file of the project that the skill is used in. */
const SUPPOSED =
  /\b(?:e\.g\b|for (?:example|instance)|examples?[*_]{0,2}:|such as|like\b|might|could|would|if\b|optional|creat|writ(?:e|ing|ten)\b|sav(?:e|ing)|stor(?:e|ing)|generat|output|produc(?:e|ing)|add(?:s|ed)?\b|append|mov(?:e|ing)|put\b|extract|split|renam|remov|delet|no longer|planned|future|todo|(?:your|the user's|target) (?:project|repo))/i;
/** Words after it that do the same. */
const SUPPOSED_AFTER =
  /\b(?:(?:if|when|where) (?:it |they |one |the \w+ )?(?:is )?(?:exists?|present|available|there|has)|optional|generated|created|written|removed|deleted|no longer|planned|to be|(?:would|could|might) be|todo|(?:your|the user's|target) (?:project|repo))/i;
/** Words that send the agent to the file, whatever came before them: "If it storms, read ". */
const SENDS = /\b(?:read|see|refer to|consult|load|open|run)[\s:*]*$/i;
const LIST_LINE = /^\s*(?:[-*+] |\||\d+[.)] |$)/;
const SENTENCE_END = /(?<!e\.g|i\.e)[.!?](?:\s|$)/;

/** Whether the sentence around a code span, or the line that introduces its list or table, lets the file be absent. */
function mayBeAbsent(lines: readonly string[], index: number, start: number, end: number): boolean {
  const line = lines[index] ?? '';
  const above = lines.slice(Math.max(0, index - 20), index).reverse();
  const lead =
    (LIST_LINE.test(line) ? above.find((each) => !LIST_LINE.test(each))?.replace(/\.$/, '') : above[0]) ?? '';
  const prose = (text: string): string[] => text.replace(CODE_SPAN, '').split(SENTENCE_END);
  const before = prose(`${lead.slice(-300)}\n${line.slice(Math.max(0, start - 300), start)}`).at(-1) ?? '';
  const after = prose(line.slice(end, end + 300))[0] ?? '';
  const isQuoted = before.split(/["“”]/).length % 2 === 0;
  return (SUPPOSED.test(before) && !SENDS.test(before)) || SUPPOSED_AFTER.test(after) || isQuoted;
}

/** The paths that a skill names in code spans, outside fenced examples. */
export function namedFiles(source: Source): NamedFile[] {
  const { lines } = source;
  const found: { index: number; path: string; span: RegExpExecArray; column: number }[] = [];
  lines.forEach((line, index) => {
    if (!line.includes('/') || !line.includes('`')) return;
    for (const span of matchesOf(CODE_SPAN, line)) {
      const { 1: before = '', 2: path } = PATH_IN_SPAN.exec(span[1] ?? '') ?? [];
      // A link's text is judged as the link.
      if (path && !line.startsWith('](', span.index + span[0].length))
        found.push({ index, path, span, column: span.index + before.length + 2 });
    }
  });
  if (found.length === 0) return [];
  const examples = nestedExampleLines(source);
  for (const { first, last } of findFences(lines))
    for (let index = first; index <= last; index++) examples.add(index + 1);
  return found
    .filter(({ index }) => !examples.has(index + 1))
    .map(({ index, path, span, column }) => ({
      path,
      range: { line: index + 1, column, endLine: index + 1, endColumn: column + path.length },
      mayBeAbsent: mayBeAbsent(lines, index, span.index, span.index + span[0].length),
    }));
}
