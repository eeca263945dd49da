import { RUNTIMES } from '../../runtimes/index.ts';
import { defineRule } from '../define.ts';
import { allImports } from './shared/chains.ts';

export default defineRule({
  id: 'instructions/import-too-deep',
  severity: 'error',
  summary: 'A file is more imports deep than its runtime follows.',
  explanation:
    'Claude Code follows four imports in a row and Gemini CLI five. A file beyond that is dropped without a ' +
    'message, unless a shorter way leads to it too.',
  links: RUNTIMES.flatMap(({ instructions }) => (instructions.imports ? instructions.source : [])),
  *check({ project }) {
    for (const { at, file, hop, state, runtime } of allImports(project)) {
      if (state !== 'too-deep') continue;
      yield {
        at,
        message: `This is import ${hop} in a row, and ${runtime.name} follows ${hop - 1}, so ${file} is not loaded.`,
        hint: `Import it from ${runtime.instructions.main}, or from a file nearer to that.`,
      };
    }
  },
});
