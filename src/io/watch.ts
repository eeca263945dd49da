import { once } from 'node:events';
import { watch } from 'chokidar';
import { gitRecords } from './git.ts';
import { relativeTo } from './root.ts';

const NEVER_WATCHED = /(^|\/)(\.git|node_modules)(\/|$)/;
/** Often ignored by git, yet read by rules. */
const ALWAYS_WATCHED = new Set(['.business_context/', '.agent-workflow/', '.claude/']);

/** Calls back on every change in the project, until the process ends. Resolves once nothing can be missed. */
export async function watchProject(
  root: string,
  onChange: () => void,
  onError: (error: unknown) => void,
): Promise<void> {
  // Build output and virtual environments would use up the system's watches.
  const ignored =
    gitRecords(root, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']) ?? [];
  const skipped = new Set(ignored.filter((path) => path.endsWith('/') && !ALWAYS_WATCHED.has(path)));
  const isSkipped = (absolute: string): boolean => {
    const path = relativeTo(root, absolute) ?? '';
    return NEVER_WATCHED.test(path) || skipped.has(`${path}/`);
  };
  const watcher = watch(root, {
    ignored: isSkipped,
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
  });
  watcher.on('all', onChange).on('error', onError);
  await once(watcher as NodeJS.EventEmitter, 'ready');
}
