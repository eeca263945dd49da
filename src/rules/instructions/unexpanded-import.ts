import { importsIn } from '../../artifacts/loading/imports.ts';
import { codex } from '../../runtimes/codex.ts';
import { defineRule } from '../define.ts';
import { reachedFiles } from './shared/chains.ts';

export default defineRule({
  id: 'instructions/unexpanded-import',
  severity: 'warning',
  summary: 'An AGENTS.md imports a file with `@path`, which Codex does not expand.',
  explanation:
    '`@path` is the syntax of Claude Code and Gemini CLI. Codex passes it on as text, so the model gets the path ' +
    'and not the file. Only a path to an existing file counts. It is info inside a sentence that tells the agent ' +
    'to read the file.',
  links: [codex.instructions.source],
  *check({ project }) {
    for (const { file, runtime, displacedBy } of reachedFiles(
      project,
      ({ imports, main }) => !imports && main === 'AGENTS.md',
    )) {
      // Behind a link is another runtime's file, written in that runtime's syntax.
      if (displacedBy || project.workspace.entry(file)?.link) continue;
      for (const { at, target, state } of importsIn(project, file, { syntax: 'at', maxHops: 1 })) {
        if (state === 'missing') continue;
        const line = project.text(file)?.split('\n', at.line).at(-1) ?? '';
        yield {
          at,
          severity: /\b(read|open|load)\b/i.test(line.slice(0, at.column)) ? 'info' : undefined,
          message: `${runtime.name} does not expand "@${target}", so that file is not loaded.`,
          hint: 'Copy the text here, or tell the agent when to read the file.',
        };
      }
    }
  },
});
