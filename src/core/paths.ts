import { posix } from 'node:path';

/** The folder that `tail` is in, '' for the root: `baseOf('web/.mcp.json', '.mcp.json')` is 'web'. */
export function baseOf(path: string, tail: string): string | undefined {
  if (path === tail) return '';
  return path.endsWith(tail) && path[path.length - tail.length - 1] === '/'
    ? path.slice(0, -tail.length - 1)
    : undefined;
}

/** Splits a path around a runtime's folder: `web/.cursor/rules/ui/a.mdc` has the base `web` and the rest `ui/a.mdc`. */
export function splitAt(path: string, folder: string): { base: string; rest: string } | undefined {
  const index = path.includes(folder) ? `/${path}`.indexOf(`/${folder}/`) : -1;
  return index < 0
    ? undefined
    : { base: path.slice(0, Math.max(index - 1, 0)), rest: path.slice(index + folder.length + 1) };
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The path below `folder`, if it is there. */
export function below(folder: string, path: string): string | undefined {
  if (folder === '') return path;
  return path[folder.length] === '/' && path.startsWith(folder) ? path.slice(folder.length + 1) : undefined;
}

/** The root, each folder on the way, and `folder` itself. */
export function foldersDownTo(folder: string): string[] {
  const folders = [''];
  for (let end = folder.indexOf('/', 1); end >= 0; end = folder.indexOf('/', end + 1))
    folders.push(folder.slice(0, end));
  if (folder !== '') folders.push(folder);
  return folders;
}

/** An empty step, `.` or `..`. */
const STEP_TO_RESOLVE = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** Whether a relative path is in the project's form already, as most are. Testing is ten times faster than resolving. */
export function isNormal(path: string): boolean {
  return !STEP_TO_RESOLVE.test(path);
}

/** A path from a folder, in the project's form: no `./` and no final slash. */
export function joined(folder: string, path: string): string {
  const whole = folder === '' ? path : `${folder}/${path}`;
  if (isNormal(whole)) return whole;
  return posix
    .join(folder || '.', path)
    .replace(/\/$/, '')
    .replace(/^\.$/, '');
}
