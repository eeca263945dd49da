import { claude } from '../../runtimes/claude.ts';
import { runtimeTarget } from './runtime-target.ts';

export default runtimeTarget(claude, {
  isNative: true,
  nestedSkills: true,
  transports: ['stdio', 'http', 'sse', 'ws'],
});
