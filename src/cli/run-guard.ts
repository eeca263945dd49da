import { answerEvent } from '../guard/judge.ts';
import { readStandardInput, writeTo } from '../io/hook.ts';
import type { GuardedRuntime } from '../runtimes/tool-calls.ts';

export async function runGuard(runtime: GuardedRuntime): Promise<void> {
  const { status, stdout, stderr } = await answerEvent(readStandardInput(), runtime, process.cwd());
  process.exitCode = status;
  writeTo(1, stdout);
  writeTo(2, stderr);
}
