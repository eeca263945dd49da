import { claude } from './claude.ts';
import { cline } from './cline.ts';
import { codex } from './codex.ts';
import { cursor } from './cursor.ts';
import type { Runtime, RuntimeId } from './define.ts';
import { gemini } from './gemini.ts';
import { generic } from './generic.ts';
import { kiro } from './kiro.ts';
import { vscode } from './vscode.ts';
import { windsurf } from './windsurf.ts';

export const RUNTIME: Readonly<Record<RuntimeId, Runtime>> = {
  claude,
  cursor,
  codex,
  vscode,
  windsurf,
  gemini,
  kiro,
  cline,
  generic,
};

export const RUNTIMES: readonly Runtime[] = Object.values(RUNTIME);

/** For a name that a user gave. */
export function runtimeNamed(id: string): Runtime | undefined {
  return RUNTIMES.find((runtime) => runtime.id === id);
}
