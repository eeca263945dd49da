import { isFile } from '../../artifacts/loading/chain.ts';
import type { Project } from '../../artifacts/project.ts';
import { isGitIgnored } from '../../artifacts/settings/git-ignored.ts';
import { joined } from '../../artifacts/settings/plugins.ts';
import { RUNTIMES } from '../../runtimes/index.ts';
import { folderOf } from '../../runtimes/paths.ts';
import { defineRule } from '../define.ts';
import { allImports } from './shared/chains.ts';

const PLACEHOLDER = /[<>{}*$[\]]|\.\.\.|path\/to\//;

/** Tells `@docs/style.md` and `@package.json` from `@types/node` and `@alice.smith`. */
function looksLikePath(project: Project, target: string, folder: string): boolean {
  if (/^\.\.?\/|\.(md|mdc|mdx|txt)$|^[^/]+\.(json|ya?ml|toml)$/i.test(target)) return true;
  const [first = ''] = target.split('/');
  return /\/.*\.\w+$/.test(target) && project.workspace.entry(joined(folder, first))?.type === 'directory';
}

export default defineRule({
  id: 'instructions/missing-import',
  severity: 'error',
  summary: 'An import names a file that is not there.',
  explanation:
    "An import starts at the folder of the file that holds it, not at the root; Kiro's `#[[file:path]]` starts at " +
    'the root. One that leads nowhere is dropped without a message. At-signs in code, `@scope/package`, `@name`, ' +
    'paths outside the project and files that git ignores are left alone.',
  links: RUNTIMES.flatMap(({ instructions, rules }) =>
    instructions.imports || rules?.fileReferences ? instructions.source : [],
  ),
  *check({ project }) {
    for (const { at, target, file, state, runtime } of allImports(project)) {
      if (state !== 'missing' || PLACEHOLDER.test(target) || /\.local\./.test(target)) continue;
      const fromRoot = joined('', target);
      const isAtRoot = target.includes('.') && isFile(project, fromRoot);
      const isPath = isAtRoot || runtime.rules?.fileReferences || looksLikePath(project, target, folderOf(at.file));
      if (!isPath || isGitIgnored(project, file)) continue;
      const up = '../'.repeat(at.file.split('/').length - 1);
      yield {
        at,
        message: `There is no ${file}, so ${runtime.name} imports nothing here.`,
        hint: isAtRoot
          ? `An import starts at the importing file: write "@${up}${fromRoot}".`
          : 'Correct the path, or put it in backticks if it is no import.',
      };
    }
  },
});
