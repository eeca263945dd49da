import { posix } from 'node:path';
import type { Resolved } from '../../../artifacts/citations/citations.ts';
import { nearestFile } from '../../../artifacts/citations/resolve/files.ts';
import { findFile } from '../../../artifacts/citations/resolve/resolve.ts';
import type { Report } from '../../../core/finding.ts';
import type { Context } from './faults.ts';

export function linkTo(from: string, file: string, written: string): string {
  const path = posix
    .relative(`/${posix.dirname(from)}`, `/${file}`)
    .replace(/[\s()#?%<>]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
  return written.startsWith('./') && !path.startsWith('../') ? `./${path}` : path;
}

/** The new path, starting from where the old one did if it can. */
function pathTo(file: string, former: string, written: string): string {
  const base = former.endsWith(written) ? former.slice(0, -written.length) : '';
  return file.startsWith(base) ? file.slice(base.length) : file;
}

/** What to do about a path that leads nowhere. Only a rename that git has seen is sure enough for a fix. */
export function mendForPath(
  { project, since }: Context,
  { file, document }: Resolved,
): Pick<Report, 'hint' | 'fix'> | undefined {
  if (!('path' in document)) return undefined;
  const { by, path, range } = document;
  if (since) {
    const citing = [...since.renames].find(([, now]) => now === file)?.[0] ?? file;
    const former = findFile(since.project, citing, by, path);
    const now = typeof former === 'object' ? (since.renames.get(former.file) ?? former.file) : undefined;
    if (typeof former === 'object' && now && project.workspace.entry(now)) {
      const text = by === 'link' ? linkTo(file, now, path) : pathTo(now, former.file, path);
      const moved = now === former.file ? 'This file was moved' : `It was renamed to ${now}`;
      // A link with spaces is written in angle brackets, and its range ends at the first of them.
      const isWhole = !path.includes(' ') || range.endColumn - range.column >= path.length;
      return {
        hint: `${moved} after ${since.revision}; the path is now ${text}.`,
        fix: isWhole ? [{ range, text }] : undefined,
      };
    }
  }
  const near = nearestFile(project, file, path);
  return near === undefined ? undefined : { hint: `Did you mean ${by === 'link' ? linkTo(file, near, path) : near}?` };
}
