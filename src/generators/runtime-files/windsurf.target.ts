import { windsurf } from '../../runtimes/windsurf.ts';
import { runtimeTarget } from './runtime-target.ts';

export default runtimeTarget(windsurf);
