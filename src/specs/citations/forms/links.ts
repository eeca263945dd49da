import { nameOf } from '../../../core/paths.ts';
import type { Range } from '../../../core/range.ts';
import { percentDecoded } from '../../../core/text.ts';
import { spanOf } from '../../../parse/markdown.ts';
import { nestedExampleLines } from '../../../parse/nested-examples.ts';
import type { Source } from '../../../parse/source.ts';
import type { Citation, Locator } from '../citation.ts';
import { firstDoubt } from '../doubts.ts';

/** Could there be a link that is not to the web? Spares most skills and instruction files their parse. */
export const MAY_LINK = /\]\((?!https?:|mailto:)|^ {0,3}\[[^\]\n]{1,200}\]: *(?!https?:)\S/m;

/** `https:`, `vscode:`, `//host`, `www.host`; Cursor's `mdc:` is a path from the root. */
const ELSEWHERE = /^(?:(?!mdc:)[a-z][a-z\d+-]*:(?!\d)|\/\/|www\.|~|[\w-]+\.(?:com|org|io|dev|net)(?:\/|$))/i;
const TEMPLATE = /[*{}<>$|]|\[|\.\.\.|…|(?:^|\/)path\/to\//;
/** The `:80` of `file.ts:80`. */
const LINE_SUFFIX = /:\d+(?:[:-]\d+)?$/;
/** `#L6-L22` and `#Line6`. */
const LINES = /^L(?:ines?)?(\d+)(?:C\d+)?(?:-L?\d+(?:C\d+)?)?$/;

/** A link's destination as what leads up to it, its path and its anchor. A path may hold pairs of parentheses. */
const BRACKETED = /^(\s*<)([^#?>]*)(?:#([^>]*))?/;
const BARE = /^(\s*)((?:[^\s#?()]|\([^\s#?()]*\))*)(?:#([^\s)]*))?/;

/** Undefined for an address outside the project and for a placeholder. An empty path is the file itself. */
export function localTarget(url: string): { path: string; anchor: string } | undefined {
  if (ELSEWHERE.test(url) || TEMPLATE.test(percentDecoded(url))) return undefined;
  const [target = '', ...anchor] = url.split('#');
  const path = percentDecoded(target.replace(/\?.*/, ''))
    .replace(/^(?:mdc:|@\/)/, '/')
    .replace(LINE_SUFFIX, '')
    .replaceAll('\\', '/');
  return { path, anchor: percentDecoded(anchor.join('#')) };
}

export function anchorLocator(written: string, type: 'anchor' | 'heading'): Locator {
  const line = LINES.exec(written)?.[1];
  return line ? { type: 'lines', written, line: Number(line) } : { type, written };
}

const DOCUMENT_NAME = /\.(?:md|mdx|mdc|rst)\b|\b(?:README|CHANGELOG)\b/;
/** "Add to `server/README.md`: " */
const TEXT_FOR_FILE = /\b(?:add|append|insert|put|write)\b.*\.md[`*]*:\s/i;
/** What follows the link in "[Layers](a.md) - an overview (if it exists)". */
const MAY_BE_ABSENT =
  /^[^[(.]*\((?:if (?:it )?(?:exists|present)|to be (?:created|written)|not yet (?:created|written))\)/i;
/** "- Example: ", before a link that shows how to write one. */
const EXAMPLE_LABEL = /^[\s>*+-]*Example:[\s*]*$/i;
const QUOTE_LINE = /^\s*>/;
const withoutLinks = (text: string): string => text.replace(/\[[^[\]]*\]\([^()]*\)/g, '');

/** Whether a link is part of some text that is to stand in another document, from whose folder it starts. */
function isQuotedForAnotherFile({ lines }: Source, { line, column }: Range): boolean {
  const before = withoutLinks((lines[line - 1] ?? '').slice(Math.max(0, column - 400), column - 1));
  if (TEXT_FOR_FILE.test(before)) return true;
  const isInQuotes = before.split('"').length % 2 === 0 || before.lastIndexOf('“') > before.lastIndexOf('”');
  if (isInQuotes && (DOCUMENT_NAME.test(before) || /\badd (?:an? |the )?link\b/i.test(before))) return true;
  if (!isInQuotes && !QUOTE_LINE.test(before)) return false;
  const leadIn = lines.slice(Math.max(0, line - 20), line - 1).findLast((each) => /^\s*[^\s>]/.test(each)) ?? '';
  return /:[\s*]*$/.test(leadIn) && DOCUMENT_NAME.test(withoutLinks(leadIn.slice(-400)));
}

export function* readLinks(source: Source): Generator<Citation> {
  const examples = nestedExampleLines(source);
  for (const node of source.nodes('link', 'image', 'definition')) {
    // Without the footnote extension, `[^1]: Word` parses as a definition.
    const target = node.type === 'definition' && node.label?.startsWith('^') ? undefined : localTarget(node.url);
    if (!target || !(target.path || target.anchor)) continue;
    const { start, end } = spanOf(node);
    const markdown = source.text.slice(start, end);
    const opening = markdown.lastIndexOf(node.type === 'definition' ? ']:' : '](') + 2;
    const destination = markdown.slice(opening);
    const [, lead = '', path = '', anchor = ''] = BRACKETED.exec(destination) ?? BARE.exec(destination) ?? [];
    const pathStart = start + opening + lead.length;
    const pathEnd = pathStart + path.length;
    const whole = source.rangeOf(node);
    const pathRange = source.range(pathStart, pathEnd - (LINE_SUFFIX.exec(path)?.[0].length ?? 0));
    yield {
      form: 'link',
      range: whole.line === whole.endLine ? whole : pathRange,
      document: target.path ? { by: 'link', path: target.path, range: pathRange } : { by: 'self' },
      locator: target.anchor ? anchorLocator(target.anchor, 'anchor') : undefined,
      locatorRange: anchor ? source.range(pathEnd + 1, pathEnd + 1 + anchor.length) : undefined,
      doubt: firstDoubt({
        // `[text](url)` and `[Name](link)` show the shape of a link.
        syntax: target.path !== '' && !/\.\w+$|^\.\.?\/|\/$/.test(target.path),
        // A link to a worked example has its title for a text, and one that shows the syntax has the file's name.
        example:
          EXAMPLE_LABEL.test(source.lines[whole.line - 1]?.slice(0, whole.column - 1) ?? '') &&
          markdown.startsWith(`[${nameOf(target.path)}]`),
        'code-block': examples.has(whole.line),
        planned: MAY_BE_ABSENT.test(
          source.lines[whole.endLine - 1]?.slice(whole.endColumn - 1, whole.endColumn + 200) ?? '',
        ),
        'other-file': isQuotedForAnotherFile(source, whole),
      }),
    };
  }
}
