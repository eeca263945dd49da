import { type SpawnSyncReturns, spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../core/errors.ts';
import { findCheckout } from './git-folder.ts';

// A file-system monitor is a program that the repository names, and a partial clone would fetch what it lacks.
const OPTIONS = ['--no-optional-locks', '-c', 'core.fsmonitor=false', '-c', 'protocol.allow=never'];

/**
 * Git tells a hook its repository through variables that hold only in the folder where the hook starts: with `GIT_DIR`
 * alone, any folder counts as the top of the working tree. So git finds the repository afresh, but keeps the index,
 * which `git commit -a` replaces with one of its own.
 */
function environmentFor(root: string): NodeJS.ProcessEnv {
  const all = { ...process.env, GIT_NO_LAZY_FETCH: '1' } as NodeJS.ProcessEnv;
  const { GIT_DIR, GIT_WORK_TREE, GIT_COMMON_DIR, GIT_INDEX_FILE, ...rest } = all;
  const checkout = (GIT_DIR || GIT_WORK_TREE || GIT_INDEX_FILE) && findCheckout(root);
  if (!checkout) return all;
  if (!GIT_INDEX_FILE) return rest;
  const home = path.dirname(path.resolve(checkout.top, GIT_INDEX_FILE));
  const isGitFolder = fs.existsSync(path.join(home, 'HEAD'));
  const isOwn = isGitFolder ? fs.realpathSync(home) === fs.realpathSync(checkout.gitFolder) : fs.existsSync(home);
  return isOwn ? { ...rest, GIT_INDEX_FILE } : rest;
}

function run(root: string, args: readonly string[], input?: string): SpawnSyncReturns<Buffer> {
  return spawnSync('git', [...OPTIONS, ...args], {
    cwd: root,
    maxBuffer: 2 ** 30,
    input,
    stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
    env: environmentFor(root),
  });
}

/** Git's output, or undefined if git is absent, this is no repository or the command fails. */
export function gitBytes(root: string, args: readonly string[], input?: string): Buffer | undefined {
  const { status, stdout } = run(root, args, input);
  return status === 0 ? stdout : undefined;
}

export function git(root: string, args: readonly string[]): string | undefined {
  return gitBytes(root, args)?.toString();
}

/** Like `git`, but the caller can do other work meanwhile. */
export function gitInBackground(root: string, args: readonly string[]): Promise<string | undefined> {
  return new Promise<string | undefined>((resolve, reject) => {
    const env = environmentFor(root);
    const child = spawn('git', [...OPTIONS, ...args], { cwd: root, stdio: ['ignore', 'pipe', 'ignore'], env });
    const chunks: Buffer[] = [];
    child.stdout?.on('data', (chunk: Buffer) => chunks.push(chunk));
    // Node emits some failures to start a program and throws others; both reject.
    child.on('error', reject);
    child.on('close', (status) => resolve(status === 0 ? Buffer.concat(chunks).toString() : undefined));
  }).catch(() => undefined);
}

/** The output of a command that was given `-z`. */
export function recordsIn(output: string | undefined): string[] | undefined {
  return output?.split('\0').slice(0, -1);
}

export function gitRecords(root: string, args: readonly string[]): string[] | undefined {
  return recordsIn(git(root, args));
}

/** Why git cannot work in a checkout at all, such as another user owning it. Undefined if it can, or there is none. */
export function gitRefusal(root: string): UserError | undefined {
  const checkout = findCheckout(root);
  const { status, stderr, error } = checkout ? run(root, ['rev-parse', '--git-dir']) : ({} as SpawnSyncReturns<Buffer>);
  if (!checkout || status === 0) return undefined;
  if (error) return new UserError('Git cannot be started.', { hint: 'Install it, or add it to PATH.' });
  const said = stderr.toString();
  // The name of the setting is the same in every language that git speaks.
  if (!said.includes('safe.directory')) return new UserError(`Git refuses this repository: ${said.split('\n')[0]}`);
  return new UserError('Git refuses this repository, because another user is its owner.', {
    hint: `If you trust it, run: git config --global --add safe.directory ${JSON.stringify(checkout.top)}`,
  });
}
