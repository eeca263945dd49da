import { cline } from '../../runtimes/cline.ts';
import { runtimeTarget } from './runtime-target.ts';

export default runtimeTarget(cline);
