import { vscode } from '../../runtimes/vscode.ts';
import { runtimeTarget } from './runtime-target.ts';

export default runtimeTarget(vscode, {
  tools: {
    names: {
      read: ['Read', 'NotebookRead'],
      search: ['Grep', 'Glob', 'LS'],
      edit: ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'],
      execute: ['Bash', 'PowerShell'],
      web: ['WebFetch', 'WebSearch'],
      agent: ['Agent', 'Task'],
      todo: ['TodoWrite'],
    },
  },
});
