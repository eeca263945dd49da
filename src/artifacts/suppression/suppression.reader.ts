import type { Range } from '../../core/range.ts';
import { spanOf } from '../../parse/markdown.ts';
import type { Source } from '../../parse/source.ts';
import { defineReader } from '../define.ts';

export const DIRECTIVES = ['disable-next-line', 'disable-line', 'disable-file', 'disable', 'enable'];

/** A comment such as `<!-- agentlint-disable-next-line citation/missing-file -- made at run time -->`. */
export interface Suppression {
  /** In lower case, without `agentlint-`; it may be a misspelling. */
  directive: string;
  /** Rule ids and families. None means every rule. */
  selectors: string[];
  range: Range;
  /** What to delete to remove the comment cleanly. */
  removal: Range;
  /** The line that `disable-next-line` means: the next one with more than a suppression on it. */
  nextLine: number;
}

const MENTION = /agentlint-(?:dis|en)able/i;
const HTML_COMMENT = /<!--\s*agentlint-((?:dis|en)able[\w-]*?)(\s[^<>]*)?-->/gi;
const LINE_COMMENT = /(?<=^|\s)(?:#|\/\/)[ \t]*agentlint-((?:dis|en)able[\w-]*)(.*)/gim;
/** Editors turn the `--` before a reason into a dash. */
const REASON = /\s(?:--|[–—]).*/s;

interface Region {
  start: number;
  end: number;
  comment: RegExp;
}

function commentRegions(source: Source): Region[] {
  if (!source.isMarkdown) return [{ start: 0, end: source.text.length, comment: LINE_COMMENT }];
  return source
    .nodes('html', 'yaml', 'code')
    .filter((node) => node.type !== 'code' || /^ya?ml$/i.test(node.lang ?? ''))
    .map((node) => ({ ...spanOf(node), comment: node.type === 'html' ? HTML_COMMENT : LINE_COMMENT }));
}

function removalOf(source: Source, range: Range): Range {
  const before = source.lines[range.line - 1]?.slice(0, range.column - 1) ?? '';
  const after = source.lines[range.endLine - 1]?.slice(range.endColumn - 1) ?? '';
  const isAlone = `${before}${after}`.trim() === '' && range.endLine < source.lines.length;
  if (isAlone) return { line: range.line, column: 1, endLine: range.endLine + 1, endColumn: 1 };
  return before.trim() === '' ? range : { ...range, column: before.trimEnd().length + 1 };
}

export default defineReader<Suppression[]>({
  id: 'suppression',
  kinds: 'all',
  extract(source) {
    if (!MENTION.test(source.text)) return undefined;
    const found = commentRegions(source).flatMap(({ start, end, comment }) =>
      [...source.text.slice(start, end).matchAll(comment)].map(
        ({ 0: text, 1: directive = '', 2: rest = '', index }) => {
          const range = source.range(start + index, start + index + text.length);
          const selectors = rest
            .replace(REASON, '')
            .split(/[\s,]+/)
            .filter(Boolean);
          return {
            directive: directive.toLowerCase(),
            selectors,
            range,
            removal: removalOf(source, range),
            nextLine: 0,
          };
        },
      ),
    );
    for (const [index, suppression] of [...found.entries()].reverse()) {
      let line = suppression.range.endLine + 1;
      while (source.lines[line - 1]?.trim() === '') line++;
      const next = found[index + 1];
      const isStacked = next?.range.line === line && next.removal.endColumn === 1;
      suppression.nextLine = isStacked ? next.nextLine : line;
    }
    return found;
  },
});
