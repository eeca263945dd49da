import { kiro } from '../../runtimes/kiro.ts';
import { runtimeTarget } from './runtime-target.ts';

export default runtimeTarget(kiro, {
  loneGlobAsText: true,
  tools: {
    names: {
      read: ['Read', 'Grep', 'Glob', 'LS'],
      write: ['Edit', 'MultiEdit', 'Write'],
      shell: ['Bash'],
      web: ['WebFetch', 'WebSearch'],
    },
    all: ['*'],
  },
});
