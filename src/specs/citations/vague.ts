import type { Range } from '../../core/range.ts';
import type { Citation } from './citation.ts';
import { type Passage, passagesWith } from './passage.ts';

/** "One file per spec" means "for each", so a bare "per spec" counts only where it opens a clause. */
const APPEAL =
  /(?:\b(?:per the|as per(?: the)?|according to the|as (?:specified|defined|described) in the)|(?<=^|[(,;] ?)per) (?:(?:feature|system) )?(?:spec(?:ification)?|architecture|design|requirements|PRD)(?: doc(?:ument)?)?(?= ?(?:[,.;:)]|$))(?!\.\w)/gim;
const MAY_APPEAL = /per |according to|in the /i;
const LOCATOR = /§|\b(?:section|rule|requirement)s? \d|\b[A-Z]{2,}-?\d/i;

/** Appeals to a document, in passages that give nothing to look up. */
export function readVague(
  passages: readonly Passage[],
  citations: readonly Citation[],
): { text: string; range: Range }[] {
  const citingLines = new Set(citations.map(({ range }) => range.line));
  return passagesWith(MAY_APPEAL, passages).flatMap((passage) =>
    [...passage.unclaimed(APPEAL)]
      .filter(({ index }) => !passage.isExample(index) && !LOCATOR.test(passage.lineAround(index)))
      .map(({ 0: text, index }) => ({ text, range: passage.range(index, index + text.length) }))
      .filter(({ range }) => !citingLines.has(range.line)),
  );
}
