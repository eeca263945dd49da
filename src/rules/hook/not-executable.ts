import { sourcesOn } from '../../runtimes/sources.ts';
import { defineRule } from '../define.ts';
import { hookScripts } from './shared/scripts.ts';

export default defineRule({
  id: 'hook/not-executable',
  severity: 'error',
  summary: 'A hook runs a script that is not executable.',
  explanation:
    'The shell refuses it, and the tool call that the hook was meant to check goes ahead. A script that is given ' +
    'to an interpreter, as in `bash check.sh`, needs no such bit, and an empty one would do nothing anyway. On ' +
    'Windows the bit cannot be seen.',
  links: sourcesOn('hooks'),
  async check({ project }) {
    return (await hookScripts(project)).flatMap(({ at, hook, file, isDirect }) => {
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
          message: `${file} is not executable, so the hook fails and ${hook.runtime.name} goes on without it.`,
          hint: `Run "chmod +x ${file}" and commit the change.`,
        },
      ];
    });
  },
});
