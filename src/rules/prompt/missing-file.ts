import { posix } from 'node:path';
import type { ProjectReference } from '../../agent-files/references.reader.ts';
import { joined, nameOf } from '../../core/paths.ts';
import { place } from '../../core/range.ts';
import { didYouMean } from '../../core/suggest.ts';
import { isGitIgnored } from '../../parse/gitignore.ts';
import type { Project } from '../../project/project.ts';
import { PIPELINE_KINDS } from '../../specs/blueprint/embedded-prompts.reader.ts';
import prompts from '../../specs/blueprint/prompt.kind.ts';
import { defineRule } from '../define.ts';
import { basesOf, referencesOf, withOrigins } from '../stale/shared/references.ts';

const IN_PROMPTS_FOLDER = /(?:^|\/)\.blueprint\/prompts\/[^/]+\.md$/;
const EXAMPLE = /\b(?:e\.g\.|for example|such as|for instance)/i;

/** Where the prompt would be. Undefined if the name is no prompt of this project, or leads to a file. */
function absentPath(
  project: Project,
  { name, line: lineNumber, column }: ProjectReference,
  file: string,
): string | undefined {
  const isBare = /^[^/]+-runtime\.md$/.test(name);
  if (!isBare && !IN_PROMPTS_FOLDER.test(name)) return undefined;
  if (!project.kindsOf(file).some(({ id }) => PIPELINE_KINDS.includes(id))) return undefined;
  const line = project.lines(file)[lineNumber - 1] ?? '';
  if (EXAMPLE.test(line.slice(0, column))) return undefined;
  // Without a folder, "node-runtime.md" may be any document.
  if (isBare && (!/\bprompt/i.test(line) || project.files.some((path) => nameOf(path) === name))) return undefined;
  const { workspace } = project;
  const paths = basesOf(file).map((base) => joined(base, isBare ? `.blueprint/prompts/${name}` : name));
  if (paths.some((path) => workspace.entry(path) || isGitIgnored(workspace, path))) return undefined;
  // A skill that is meant for other projects has no .blueprint here.
  return paths.find((path) => workspace.entry(posix.join(path, '../..')));
}

export default defineRule({
  id: 'prompt/missing-file',
  severity: 'warning',
  uses: ['history'],
  summary: 'A pipeline skill names a prompt file that does not exist.',
  explanation:
    'The step then runs without its prompt, or with whatever the agent makes up. It covers the files of ' +
    '`.blueprint/prompts/` that a skill, command or subagent names. Placeholders, examples, files that git ignores and ' +
    'projects without a `.blueprint` are left alone. Where git shows that the file was removed, `stale/path` reports it.',
  *check({ project, history }) {
    const absent = referencesOf(project, (reference, file) => {
      const path = reference.type === 'path' ? absentPath(project, reference, file) : undefined;
      return path ? { path } : undefined;
    });
    const dated = history
      ? withOrigins(
          project,
          history,
          absent.filter(({ name }) => name.includes('/')),
        )
      : [];
    const existed = history?.existed(dated.map(({ written, path }) => ({ commit: written, file: path }))) ?? [];
    const removed = new Set(dated.filter((_, index) => existed[index]).map(({ range }) => range));
    const known = project.all(prompts).map(({ path }) => nameOf(path));
    for (const { file, range, path } of absent.filter(({ range }) => !removed.has(range))) {
      yield {
        at: place(file, range),
        message: `${path} does not exist, so this step has no prompt to load.`,
        hint:
          known.length > 0 ? didYouMean(nameOf(path), known) : 'Write it, or run "agentgen render --target prompts".',
        cause: path,
      };
    }
  },
});
