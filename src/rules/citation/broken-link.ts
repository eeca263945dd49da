import { posix } from 'node:path';
import { place } from '../../core/range.ts';
import type { Project } from '../../project/project.ts';
import { citationsOf, type Resolved } from '../../specs/citations/citations.ts';
import { pagesThatLinkBy } from '../../specs/citations/resolve/files.ts';
import { featureOf } from '../../specs/dialects/features.ts';
import { defineRule } from '../define.ts';
import type { Context, Fault } from './shared/faults.ts';
import { findsFile, grade } from './shared/grade.ts';
import { linkTo, mendForPath } from './shared/missing-files.ts';

/** The skill rules answer for the files that a skill bundles. */
function isBundledFile(file: string, target: string): boolean {
  const folder = posix.dirname(file);
  return posix.basename(file) === 'SKILL.md' && (folder === '.' || target.startsWith(`${folder}/`));
}

/** The page that has a spec's link word for word, and from which it works: the spec holds that page's draft. */
function draftedPage(project: Project, { file, range }: Resolved, path: string): string | undefined {
  if (!featureOf(project, file)) return undefined;
  const pages = pagesThatLinkBy(project, path).filter((page) => !featureOf(project, page));
  const line = pages.length > 0 ? project.lines(file)[range.line - 1] : undefined;
  // A drafted table keeps its destinations, while the words in its cells get polished.
  const link = line?.startsWith('|') ? `](${path})` : line?.slice(range.column - 1, range.endColumn - 1);
  return link ? pages.find((page) => project.text(page)?.includes(link)) : undefined;
}

function* faults(context: Context): Generator<Fault> {
  for (const citation of citationsOf(context.project)) {
    const { file, range, form, document, resolution } = citation;
    if (form !== 'link' || document.by !== 'link') continue;
    const target = posix.join(document.path.startsWith('/') ? '.' : posix.dirname(file), document.path);
    if (resolution.status === 'no-file' && !isBundledFile(file, target)) {
      const page = draftedPage(context.project, citation, document.path);
      yield {
        citation,
        at: place(file, range),
        message: `The link leads to ${target}, which does not exist.`,
        hint: 'Link to where that content is now, or remove the link.',
        cause: target,
        ...(page
          ? { severity: 'info', hint: `It seems to be text for ${page}, where the same link works.` }
          : mendForPath(context, citation)),
      };
    } else if (resolution.status === 'resolved' && resolution.inexact === 'path' && featureOf(context.project, file)) {
      yield {
        citation,
        at: place(file, range),
        message: `A link starts from its own folder, so a click on this one misses ${resolution.target.file}.`,
        hint: `Write it as ${linkTo(file, resolution.target.file, document.path)}.`,
        severity: 'info',
        cause: resolution.target.file,
      };
    }
  }
}

export default defineRule({
  id: 'citation/broken-link',
  severity: 'error',
  fixable: true,
  uses: ['since', 'history'],
  summary: 'A Markdown link leads to a file that does not exist.',
  explanation:
    'Links are checked in specs, skills, subagents, instruction files and rules. Web addresses, placeholders, paths ' +
    'outside the project and paths that git ignores are left alone. A link in a spec that works only from a folder ' +
    'further up is info: an agent finds the file, but a click does not. So is one that stands word for word in a page from ' +
    'which it works. With `--since`, the fix follows a rename.',
  check: (context) => grade(context, faults(context), findsFile),
});
