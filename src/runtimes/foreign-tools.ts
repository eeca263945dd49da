import type { Runtime } from './define.ts';
import { RUNTIME } from './index.ts';

/** Those whose lists of tools are full enough to tell that a name is not theirs. */
export const WELL_KNOWN = [RUNTIME.claude, RUNTIME.gemini];

/** The other runtime that has a tool of this name, as after copying a file from one to another. */
export function ownerOfTool(name: string, runtime: Runtime): Runtime | undefined {
  if (!WELL_KNOWN.includes(runtime) || runtime.tools?.includes(name)) return undefined;
  return [...WELL_KNOWN, RUNTIME.cursor, RUNTIME.codex].find(({ tools }) => tools?.includes(name));
}
