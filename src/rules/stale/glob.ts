import picomatch from 'picomatch';
import { installerOf } from '../../agent-files/skills/installers.ts';
import type { History } from '../../core/history.ts';
import { below, joined } from '../../core/paths.ts';
import type { Place } from '../../core/range.ts';
import { readableRules } from '../../loading/rule-files.ts';
import { Datum } from '../../parse/datum.ts';
import { isGitIgnored } from '../../parse/gitignore.ts';
import { isInSubmodule } from '../../parse/gitmodules.ts';
import { globMatcher } from '../../parse/glob.ts';
import type { Project } from '../../project/project.ts';
import { globFault } from '../../runtimes/glob-fault.ts';
import { defineRule } from '../define.ts';
import { describeRemoval } from './shared/references.ts';

/** A glob that matches no file today. */
interface IdleGlob {
  glob: string;
  /** The folder that it starts from. */
  base: string;
  at: Place;
  /** No other glob of the rule matches either. */
  isLast: boolean;
}

/** Runtimes differ in where a glob may match, so one that could match in any of them counts as matching. */
function matchesIn(files: readonly string[], base: string, glob: string): string[] {
  const pattern = glob.replace(/^\.?\//, '').replace(/\/$/, '');
  const matches = globMatcher([pattern, `${pattern}/**`, ...(pattern.includes('/') ? [] : [`**/${pattern}`])]);
  return files.filter((file) => matches(below(base, file) ?? '') || matches(file));
}

/** `src/forms` for `src/forms/**`; empty if the glob starts with a wildcard. */
const folderIn = (glob: string): string => picomatch.scan(glob).base;

function* idleGlobs(project: Project): Generator<IdleGlob> {
  for (const { path, format, header, activation, globs, base } of readableRules(project)) {
    if (activation !== 'globs' || installerOf(project, path)) continue;
    const field = new Datum(path, header.fields).get(format.globsKey);
    const sound = globs.filter((glob) => !glob.startsWith('!') && !globFault(glob));
    const idle = sound.filter((glob) => matchesIn(project.files, base, glob).length === 0);
    const isLast = idle.length === sound.length;
    // Beside globs that match, one for a type or name of file that the project no longer has does no harm.
    for (const glob of idle.filter((each) => isLast || (folderIn(each) !== '' && each.includes('/')))) {
      const { line } = field.strings().find(({ text }) => text.includes(glob))?.at ?? field.at;
      const column = columnOf(project.lines(path)[line - 1] ?? '', glob);
      if (column > 0)
        yield { glob, base, isLast, at: { file: path, line, column, endLine: line, endColumn: column + glob.length } };
    }
  }
}

/** Where a glob stands whole in its line; 0 if quoting has changed its spelling. */
function columnOf(line: string, glob: string): number {
  for (let at = line.indexOf(glob); at >= 0; at = line.indexOf(glob, at + 1))
    if (/^[\s,:"'[]$/.test(line[at - 1] ?? ' ') && /^[\s,"'\]]$/.test(line[at + glob.length] ?? ' ')) return at + 1;
  return 0;
}

/** The glob with its folder's new name, if that matches something. */
function followed(project: Project, history: History, { glob, base }: IdleGlob): string | undefined {
  const folder = folderIn(glob);
  const now = folder === '' ? undefined : history.renamedTo(joined(base, folder));
  const moved = now && below(base, now);
  const next = moved && /^[\w./-]+$/.test(moved) ? glob.replace(folder, moved) : undefined;
  return next && matchesIn(project.files, base, next).length > 0 ? next : undefined;
}

export default defineRule({
  id: 'stale/glob',
  severity: 'warning',
  fixable: true,
  needs: ['history'],
  summary: "A rule's glob matched files when it was written, and matches none now.",
  explanation:
    'When a folder is renamed, the rule for it stops loading without a word. A glob that was written ahead of its ' +
    'files is left alone, as is one for a file type beside others that still match. The fix follows a renamed folder.',
  *check({ project, history }) {
    const idle = [...idleGlobs(project)];
    const origins = history.originsOf(idle.map(({ at, glob }) => ({ file: at.file, texts: [glob] })));
    const stale = idle.flatMap((each, index) => {
      const origin = origins[index];
      const [file] = typeof origin === 'object' ? matchesIn(history.at(origin.commit).files, each.base, each.glob) : [];
      const { workspace } = project;
      return file && !workspace.entry(file) && !isInSubmodule(workspace, file) && !isGitIgnored(workspace, file)
        ? [{ ...each, file }]
        : [];
    });
    const removals = history.removalsOf(stale.map(({ file }) => file));
    for (const each of stale) {
      const { glob, at, isLast, file } = each;
      const removal = removals.get(file);
      if (!removal) continue;
      const text = followed(project, history, each);
      const now = history.renamedTo(file);
      yield {
        at,
        message: `"${glob}" matches no file any more, so the rule ${isLast ? 'never loads' : 'does not load for that code'}: ${file} was ${now ? `moved to ${now}` : 'removed'} ${describeRemoval(removal)}.`,
        hint: text
          ? `Write "${text}".`
          : `Point the glob at where that code is now, or remove ${isLast ? 'the rule' : 'it'}.`,
        fix: text ? [{ range: at, text }] : undefined,
      };
    }
  },
});
