import type { RootContent } from 'mdast';
import { plainText, spanOf } from '../../parse/markdown.ts';
import type { Source } from '../../parse/source.ts';
import { defineReader } from '../define.ts';
import { BLUEPRINT_DOCUMENTS, OTHER_DOCUMENTS } from './families.ts';
import { CONTINUED, type Numbered, Numbering, type Repeat } from './numbering.ts';
import { listItems } from './sections.ts';

interface Repeats {
  sections: Repeat[];
  ids: Repeat[];
}

/** `6. Rules`, `4.1 Alerts`, `Section 6: Rules`. Not `404 page`, `2026-02-24` or `1.2.0`. */
const SECTION_NUMBER =
  /^(?:section (\d{1,2}(?:\.\d{1,2})*)\.?:?|(\d{1,2}(?:\.\d{1,2})*)[.)]|(\d{1,2}(?:\.\d{1,2})+))\s+(?=\p{L})/iu;
/** `Rule 3: Title`, `User Story 2 - Title`, `Requirement 4`. Not `Rule 3 examples`. */
const NUMBERED_HEADING = /^(rule|requirement|user story) (\d+(?:\.\d+)*[a-z]?)(?=\.?$|\.? *[:(]|\.? +\p{Pd}|\. )/iu;
/** `**FR-001**:`, `**SC-002:**`, `**API-T-004**:` */
const REQUIREMENT_ID = /^\*\*([A-Z]{2,5}(?:-[A-Z]{1,5})?-[A-Z]?\d{3}[a-z]?)(?:\*\*[:：]|[:：]\*\*)/;

function requirementsIn(source: Source, node: RootContent): Numbered[] {
  return listItems([node]).flatMap(({ children: [lead] }) => {
    if (!lead) return [];
    const { start, end } = spanOf(lead);
    const [written = '', id] = REQUIREMENT_ID.exec(source.text.slice(start, end)) ?? [];
    return id ? [{ id, range: source.range(start, start + written.length) }] : [];
  });
}

function readRepeats(source: Source): Repeats {
  const repeats: Repeats = { sections: [], ids: [] };
  // By depth: only siblings compete for a number, since every step or phase may count from 1.
  const siblings: { numbering: Numbering; interrupted: boolean }[] = [];
  let requirements = new Numbering();
  for (const node of source.markdown().children) {
    for (const requirement of requirementsIn(source, node)) requirements.add(requirement, repeats.ids);
    if (node.type !== 'heading') continue;
    if (node.depth <= 2) requirements = new Numbering();
    siblings.length = node.depth + 1;
    const level = siblings[node.depth] ?? { numbering: new Numbering(), interrupted: false };
    siblings[node.depth] = level;
    const title = plainText(node).trim();
    if (CONTINUED.test(title)) continue;
    const range = source.rangeOf(node);
    const section = SECTION_NUMBER.exec(title)?.slice(1).find(Boolean);
    const [, noun, number] = NUMBERED_HEADING.exec(title) ?? [];
    // A 1 after an unnumbered heading, such as "Appendix", starts a new count.
    if (level.interrupted && (section ?? number) === '1') level.numbering = new Numbering();
    level.interrupted = section === undefined && number === undefined;
    if (section) level.numbering.add({ id: `Section ${section}`, range }, repeats.sections);
    else if (number) level.numbering.add({ id: `${noun} ${number}`, range }, repeats.ids);
  }
  return repeats;
}

export default defineReader({
  id: 'repeated-numbers',
  kinds: [...BLUEPRINT_DOCUMENTS, ...OTHER_DOCUMENTS],
  extract: readRepeats,
});
