import { gemini } from '../../runtimes/gemini.ts';
import { runtimeTarget } from './runtime-target.ts';

export default runtimeTarget(gemini, {
  tools: {
    names: {
      read_file: ['Read'],
      grep_search: ['Grep'],
      glob: ['Glob'],
      list_directory: ['LS'],
      replace: ['Edit', 'MultiEdit'],
      write_file: ['Write'],
      run_shell_command: ['Bash'],
      web_fetch: ['WebFetch'],
      google_web_search: ['WebSearch'],
      write_todos: ['TodoWrite'],
    },
  },
});
