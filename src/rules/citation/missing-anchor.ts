import type { Report } from '../../core/finding.ts';
import { place } from '../../core/range.ts';
import { nearest } from '../../core/suggest.ts';
import { count } from '../../core/text.ts';
import { citationsOf, type Resolved } from '../../specs/citations/citations.ts';
import { renumberedHeading } from '../../specs/citations/resolve/parts.ts';
import { type Document, openDocument } from '../../specs/outline/document.ts';
import type { Part } from '../../specs/outline/outline.ts';
import { keywordsOf } from '../../specs/outline/words.ts';
import { defineRule } from '../define.ts';
import { type Context, citedNumber, type Fault, mendFromHistory, nameFrom } from './shared/faults.ts';
import { grade } from './shared/grade.ts';

/** Looking for a near heading takes time with every heading, and nobody reads that many hints about one file. */
const MAX_SUGGESTIONS = 50;
const NAME_A_HEADING = 'Name one of its headings, or cite the file alone.';

function mend(
  { locatorRange: range }: Resolved,
  document: Document,
  name: string,
  found: Part | undefined,
  maySuggest: boolean,
): Pick<Report, 'hint' | 'fix'> {
  const { headings } = document;
  const meant = (found && headings.find((heading) => heading === found)) ?? renumberedHeading(document, name);
  if (meant) {
    const text = name.includes(' ') ? meant.text : document.slugOf(meant);
    return {
      hint: `The anchor of "${meant.text}" is #${document.slugOf(meant)}.`,
      fix: range && !/[[\]()|]/.test(text) ? [{ range, text }] : undefined,
    };
  }
  if (!maySuggest) return { hint: NAME_A_HEADING };
  const words = keywordsOf(name).filter((word) => /\D/.test(word));
  const slug = nearest(name.replaceAll(' ', '-'), document.slugs.keys());
  const near =
    (slug === undefined ? undefined : document.slugs.get(slug)) ??
    (found && document.headingOver(found.range.line)) ??
    headings.find(({ text }) => keywordsOf(text).filter((word) => words.includes(word)).length * 2 > words.length);
  return { hint: near ? `Did you mean "${near.text}" (#${document.slugOf(near)})?` : NAME_A_HEADING };
}

function* faults(context: Context): Generator<Fault> {
  const { project } = context;
  const reported = new Map<Document, number>();
  for (const citation of citationsOf(project)) {
    const { file, range, locator, resolution, doubt } = citation;
    const isInexact = resolution.status === 'resolved' && resolution.inexact === 'locator' && !doubt;
    const { target } = resolution.status === 'no-part' || isInexact ? resolution : {};
    const document = target && openDocument(project, target.file);
    if (!document || !locator) continue;
    const common = { at: place(file, range), cause: `${document.path}#${locator.written}` };
    const name = nameFrom(file, document.path);
    if (locator.type === 'lines') {
      const length = count(document.lines.findLastIndex((line) => line.trim() !== '') + 1, 'line');
      yield {
        citation,
        ...common,
        message: `${name} has ${length}, so line ${locator.line} is past its end.`,
        hint: 'Cite a heading: it survives edits.',
      };
    } else if (locator.type === 'anchor' || locator.type === 'heading') {
      const earlier = reported.get(document) ?? 0;
      reported.set(document, earlier + 1);
      const missing = locator.type === 'anchor' ? `anchor #${locator.written}` : `heading "${locator.written}"`;
      yield {
        citation,
        ...common,
        message: `${name} has no ${missing}, so the reader has to guess the place.`,
        severity: isInexact ? 'info' : undefined,
        ...mend(citation, document, locator.written, target.part, earlier < MAX_SUGGESTIONS),
        ...(citedNumber(citation) && mendFromHistory(context, citation, document.path)),
      };
    }
  }
}

export default defineRule({
  id: 'citation/missing-anchor',
  severity: 'warning',
  fixable: true,
  uses: ['since', 'history'],
  summary: 'A link or citation names a heading or line that its document does not have.',
  explanation:
    "The reader lands at the top of the file and has to guess. A link needs GitHub's anchor or one set by hand. " +
    'A citation (`[Source: api.md#Errors]`, `story.md:Notes`, `Spec §Edge Cases`) may give a slug, a number, a part of ' +
    'a title or words from the text. A near miss that a reader would still find is info. The fix applies when only ' +
    "the anchor's spelling or the heading's number differs.",
  check: (context) => grade(context, faults(context)),
});
