import { sourcesOn } from '../../runtimes/sources.ts';
import { defineRule } from '../define.ts';
import { effectOfFailure } from './shared/failure.ts';
import { hookScripts } from './shared/scripts.ts';

export default defineRule({
  id: 'hook/not-executable',
  severity: 'error',
  summary: 'A hook runs a script that is not executable.',
  explanation:
    'The shell refuses it, with the same effect as a missing script. A script that is given ' +
    'to an interpreter, as in `bash check.sh`, needs no such bit, and an empty one would do nothing anyway. On ' +
    'Windows the bit cannot be seen.',
  seenIn: ['claude'],
  links: sourcesOn('hooks'),
  check({ project }) {
    return hookScripts(project).flatMap(({ at, hook, file, isDirect }) => {
      const entry = project.workspace.entry(file);
      if (
        !isDirect ||
        entry?.type !== 'file' ||
        entry.executable ||
        entry.size === 0 ||
        /\.(cmd|bat|ps1|exe)$/i.test(file)
      )
        return [];
      return [
        {
          at,
          message: `${file} is not executable, so ${effectOfFailure(hook)}.`,
          hint: `Run "chmod +x ${file}" and commit the change.`,
        },
      ];
    });
  },
});
