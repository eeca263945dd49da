import { generic } from '../../runtimes/generic.ts';
import { runtimeTarget } from './runtime-target.ts';

export default runtimeTarget(generic);
