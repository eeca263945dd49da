import { groupBy } from '../../core/collections.ts';
import type { Revision } from '../../core/history.ts';
import type { Project } from '../../project/project.ts';
import type { Document } from '../outline/document.ts';
import type { Part } from '../outline/outline.ts';
import { keywordsOf, squash } from '../outline/words.ts';
import { citationsOf, type Resolved } from './citations.ts';
import type { Target } from './resolve/resolution.ts';

export type Since = Revision & { project: Project };

/** Two citations are the same one if their line and their task read the same apart from numbers and checkboxes. */
function byWording(project: Project, pathNow: (path: string) => string): Map<string, Resolved[]> {
  const wording = (text = ''): string => squash(text.slice(0, 500).replace(/\[[ xX~-]\]|\d/g, ''));
  const all = [...groupBy(citationsOf(project), ({ file }) => file)].flatMap(([file, citations]) => {
    const lines = project.lines(file);
    return [
      ...groupBy(
        citations,
        ({ range, work }) => `${pathNow(file)}\0${wording(lines[range.line - 1])}\0${wording(work?.title)}`,
      ),
    ];
  });
  return new Map(all);
}

const spelling = ({ locator, document }: Resolved): string =>
  `${'path' in document ? document.path : ''}\0${locator?.written}`;

const pairings = new WeakMap<Project, Map<Resolved, Target>>();

/** For each citation that nobody has touched since the revision, what it led to then. */
export function formerTargets(project: Project, since: Since): Map<Resolved, Target> {
  const known = pairings.get(project);
  if (known) return known;
  const targets = new Map<Resolved, Target>();
  const before = byWording(since.project, (path) => since.renames.get(path) ?? path);
  for (const [key, citations] of byWording(project, (path) => path)) {
    const former = before.get(key) ?? [];
    // Where citations were added or taken away, someone has been over the line.
    if (former.length !== citations.length) continue;
    for (const [index, citation] of citations.entries()) {
      const old = former[index] as Resolved;
      if (old.resolution.status === 'resolved' && spelling(old) === spelling(citation))
        targets.set(citation, old.resolution.target);
    }
  }
  pairings.set(project, targets);
  return targets;
}

/** What a part is known by across revisions. A story that changes its place changes its priority with it. */
export function identityOf({ title }: Part): string {
  return squash(title.replace(/[(（][^()（）]{0,30}\bP\d[)）].*/, ''));
}

/** The words below a part's first line. */
function bodyOf(document: Document, { range, lastLine }: Part): Set<string> {
  return new Set(keywordsOf(document.lines.slice(range.line, lastLine).join('\n')));
}

/** Fewer words than this could be any part's. */
const MIN_BODY_WORDS = 4;

function isSameBody(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared >= MIN_BODY_WORDS && shared >= 0.8 * Math.max(a.size, b.size);
}

const sortOf = (part: Part): string => ('prefix' in part ? `${part.prefix}` : 'heading');

/** The one part of a document that a part of its other version has become: it has that title, or else that text. */
export function counterpart(from: Document | undefined, part: Part, to: Document | undefined): Part | undefined {
  if (!from || !to) return undefined;
  const title = identityOf(part);
  const alike = [...to.sections, ...to.items].filter((each) => sortOf(each) === sortOf(part));
  const titled = title === '' ? [] : alike.filter((each) => identityOf(each) === title);
  const body = bodyOf(from, part);
  const [same, rival] = titled.length > 0 ? titled : alike.filter((each) => isSameBody(body, bodyOf(to, each)));
  return rival ? undefined : same;
}
