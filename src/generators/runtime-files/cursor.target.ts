import { cursor } from '../../runtimes/cursor.ts';
import { runtimeTarget } from './runtime-target.ts';

export default runtimeTarget(cursor, { readOnly: { readonly: true } });
