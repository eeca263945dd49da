import { posix } from 'node:path';
import type { Project } from '../../artifacts/project.ts';
import type { Origin } from '../../config/validate.ts';
import { findFences } from '../../parse/fences.ts';

/** A code span, which is skipped, or the start of a link and its path: "](" and "../a.md" in "[a](../a.md#top)". */
const LINK_PATH = /`[^`]*`|(\]\(|^ {0,3}\[[^\]]+\]:[ \t]*)(<[^<>#]+|[^\s()<>#]+)/g;
const NOT_RELATIVE = /^(?:[a-z][a-z\d+.-]*:|[/~])/i;

function decoded(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}

/** A source's body for the file at `path`: links that resolve from the source are made to resolve from there. */
export function bodyAt(
  { workspace }: Project,
  { body, origin }: { body: string; origin: Pick<Origin, 'file'> },
  path: string,
): string {
  if (!/\][(:]/.test(body)) return body;
  const relink = (match: string, lead?: string, written = ''): string => {
    const [, bracket = '', link = ''] = /^(<?)(.*)$/s.exec(written) ?? [];
    const linked = posix.join(posix.dirname(origin.file), decoded(link));
    if (!lead || NOT_RELATIVE.test(link) || !workspace.entry(linked)) return match;
    const moved = posix.relative(`/${posix.dirname(path)}`, `/${linked}`) || '.';
    const escaped = bracket ? moved : moved.replace(/[ ()%]/g, (each) => `%${each.charCodeAt(0).toString(16)}`);
    return lead + bracket + escaped + (link.endsWith('/') ? '/' : '');
  };
  const lines = body.split('\n');
  const isCode = lines.map(() => false);
  for (const { first, last } of findFences(lines)) isCode.fill(true, first, last + 1);
  return lines.map((line, index) => (isCode[index] ? line : line.replace(LINK_PATH, relink))).join('\n');
}
