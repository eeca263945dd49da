import { spawnSync } from 'node:child_process';
import os from 'node:os';
import { createInterface } from 'node:readline';

export function isAtTerminal(): boolean {
  return process.stdin.isTTY === true && process.stderr.isTTY === true;
}

/** One line from the keyboard; '' if the user ends the input instead. */
export async function ask(question: string): Promise<string> {
  process.stderr.write(question);
  const lines = createInterface({ input: process.stdin, terminal: false });
  const { value = '' } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return value;
}

/** Runs a line of shell on the user's terminal, and gives its exit status. Agents write for Bash, so that comes first. */
export function runInShell(line: string): number {
  let result = spawnSync('bash', ['-c', '--', line], { stdio: 'inherit' });
  if (result.error) result = spawnSync(line, { stdio: 'inherit', shell: true });
  if (result.error) throw result.error;
  return result.signal ? 128 + os.constants.signals[result.signal] : (result.status ?? 1);
}
