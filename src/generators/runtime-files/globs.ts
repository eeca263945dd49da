import { errorAt } from '../../config/validate.ts';
import { expandBraces, MAX_GLOBS } from '../../parse/braces.ts';
import { globMatcher } from '../../parse/glob.ts';
import type { ScopedRules } from '../../runtimes/define.ts';
import { escapeRouteFolders } from '../../runtimes/glob-fault.ts';
import type { Job } from './job.ts';
import type { RootedRule } from './routes.ts';

/** `src/**` or `src/`. As a gitignore pattern, it matches a folder of that name at any depth. */
const LONE_FOLDER = /^((?:[^/{]|\{[^{}]*\})+)\/(?:\*\*)?$/;

function expanded({ origin }: RootedRule, glob: string): string[] {
  const globs = expandBraces(glob);
  if (globs) return globs;
  throw errorAt(
    origin,
    ['globs'],
    `A glob expands to more than ${MAX_GLOBS} patterns.`,
    'Use * in place of some braces.',
  );
}

/** Returns the gitignore pattern for the files of a glob from the root. */
function toGitignore(glob: string, { globs: written }: RootedRule): string {
  const escaped = escapeRouteFolders(glob);
  if (!glob.includes('/'))
    return [`/${glob}`, `./${glob}`].some((each) => written.includes(each)) ? `/${escaped}` : escaped;
  // `/src/**` would do for Claude Code, but Copilot CLI reads the same file and matches nothing with it.
  return escaped.replace(LONE_FOLDER, '$1/**/*');
}

/** Returns a source's globs for those of a rule file. It undoes `globsValue`. */
export function sourceGlobs(format: ScopedRules, globs: readonly string[]): string[] {
  if (format.matching !== 'gitignore') return [...globs];
  return globs.map((glob) =>
    glob
      .replace(/\\([[\]])/g, '$1')
      .replace(/^((?:[^/{]|\{[^{}]*\})+\/\*\*)\/\*$/, '$1')
      .replace(/^(!?)\/(?=.+\/)/, '$1')
      .replace(/\/$/, '/**'),
  );
}

/**
 * Returns a rule file's globs with `**\/` before each lone folder that the project also has further down, where only
 * a gitignore pattern matches it. A source made of these applies to the same files as the rule did.
 */
export function widenedGlobs(format: ScopedRules, globs: readonly string[], files: readonly string[]): string[] {
  return globs.map((glob) => {
    const folder = format.matching === 'gitignore' && !glob.startsWith('!') && LONE_FOLDER.exec(glob)?.[1];
    return folder && files.some(globMatcher([`*/**/${folder}/**/*`])) ? `**/${folder}/**` : glob;
  });
}

/** The value of the key that holds a rule's globs. */
export function globsValue(
  { lacks }: Job,
  format: ScopedRules,
  rule: RootedRule,
  globs: readonly string[],
): string | string[] {
  const included = globs.filter((glob) => !glob.startsWith('!'));
  if (included.length < globs.length)
    lacks(rule.origin.file, 'globs cannot exclude, so the rule also applies to the files after "!".');
  if (format.matching === 'gitignore') return included.map((glob) => toGitignore(glob, rule));
  if (format.globStyle === 'list') return format.loneGlobAsText && included.length === 1 ? included.join() : included;
  if (included.length === 1 && !/[{,]/.test(included.join())) return included.join();
  const single = [...new Set(included.flatMap((glob) => expanded(rule, glob)))];
  if (single.some((glob) => glob.includes(',')))
    lacks(rule.origin.file, 'every comma ends a glob, so one inside a glob is written as "?".');
  return single.map((glob) => glob.replaceAll(',', '?')).join(',');
}
