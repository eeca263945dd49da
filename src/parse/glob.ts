import picomatch from 'picomatch';

export type PathTest = (path: string) => boolean;
type GlobTest = (path: string, lowerCase: string) => boolean;

/** Words, wildcards, classes such as `[0-9]`, and braces that are neither nested nor a range. */
const SIMPLE = /^(?!.*\.\.)(?:[\w./*?-]|\[[\w-]+\]|\{(?:[\w./*?,-]|\[[\w-]+\])*\})*$/;
const MAX_SIMPLE = 1000;

/** The words that a glob spells out: for each pair of braces and each stretch between them, those of each choice. */
function wordsIn(glob: string): string[][][] {
  if (glob === '' || glob.length >= MAX_SIMPLE || !SIMPLE.test(glob)) return [];
  const parts = glob
    .toLowerCase()
    .replace(/\[[\w-]+\]/g, '?')
    .split(/[{}]/);
  return parts.map((part) => part.split(',').map((choice) => choice.match(/[\w-]+/g) ?? []));
}

const longest = (words: readonly string[]): string => words.reduce((a, b) => (b.length > a.length ? b : a), '');
const shortestLength = (words: readonly string[]): number => Math.min(...words.map(({ length }) => length));

/** Words of which every match has one: `claude|agents` for `{CLAUDE,AGENTS}.md`. */
function telltaleOf(glob: string): string {
  const choices = wordsIn(glob).map((part) => part.map(longest));
  return choices.reduce((best, each) => (shortestLength(each) > shortestLength(best) ? each : best), ['']).join('|');
}

/** Compiling a glob costs as much as testing a thousand paths, and most kinds of file are absent from a project. */
function testFor(glob: string, options: picomatch.PicomatchOptions): GlobTest {
  const parts = wordsIn(glob);
  let expression = parts.length > 0 ? undefined : picomatch.makeRe(glob, options);
  return (path, lowerCase) => {
    if (path === glob) return true;
    const hasWords = (words: string[]): boolean => words.every((word) => lowerCase.includes(word));
    if (!expression && !parts.every((choices) => choices.some(hasWords))) return false;
    expression ??= picomatch.makeRe(glob, options);
    return expression.test(path);
  };
}

/**
 * Matches root-relative paths, dot folders included. A glob that starts with `!` excludes. `[id]` also matches that
 * very text, unless `onlyClasses` is set.
 */
export function globMatcher(globs: readonly string[], { ignoreCase = false, onlyClasses = false } = {}): PathTest {
  const options = { dot: true, nocase: ignoreCase, windows: false, literalBrackets: onlyClasses ? false : undefined };
  const compile = (patterns: string[]): GlobTest[] => patterns.map((glob) => testFor(glob, options));
  const included = compile(globs.filter((glob) => !glob.startsWith('!')));
  const excluded = compile(globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  return (path) => {
    const lowerCase = path.toLowerCase();
    const passes = (test: GlobTest): boolean => test(path, lowerCase);
    return included.some(passes) && !excluded.some(passes);
  };
}

/** A `globMatcher` in any letter case that is quick to refuse, for globs that most of many paths do not match. */
export function selectiveMatcher(globs: readonly string[]): PathTest {
  const included = globs.filter((glob) => !glob.startsWith('!'));
  const telltale = new RegExp(included.map(telltaleOf).join('|'), 'i');
  let matches: PathTest | undefined;
  return (path) => {
    if (!telltale.test(path)) return false;
    matches ??= globMatcher(globs, { ignoreCase: true });
    return matches(path);
  };
}
