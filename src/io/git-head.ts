import { git, gitInBackground } from './git.ts';
import { renamesSince } from './renames.ts';

/** Before the first commit, `--revs-only` leaves HEAD out instead of failing. */
const HEAD = ['rev-parse', '--is-shallow-repository', '--revs-only', 'HEAD', '--glob=refs/replace'];

/** A line each: whether the clone is shallow, the commit of `HEAD`, and those of `git replace`. Empty without git. */
export function readHead(root: string): string {
  return git(root, HEAD) ?? '';
}

export async function readHeadInBackground(root: string): Promise<string> {
  return (await gitInBackground(root, HEAD)) ?? '';
}

/** What the answers of a history rested on: `readHead`, and the uncommitted renames if they were asked for. */
export function stampOf(head: string, renames?: ReadonlyMap<string, string>): string {
  return renames ? `${head}${JSON.stringify([...renames])}` : head;
}

/** The stamp that a history would have now, if it were asked what the one with `earlier` was. */
export function currentStamp(root: string, earlier: string, now: { staged?: boolean; head?: string }): string {
  const { staged, head = readHead(root) } = now;
  return stampOf(head, earlier.endsWith(']') ? renamesSince(root, 'HEAD', { staged }) : undefined);
}
