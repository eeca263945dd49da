import { matchesOf } from '../../core/text.ts';
import { defineReader } from '../../project/define.ts';
import { BLUEPRINT_DOCUMENTS, OTHER_DOCUMENTS } from '../blueprint/families.ts';
import { withCriteria } from './criteria.ts';
import { readDeclarations } from './declarations.ts';
import { readHeadings } from './headings.ts';
import type { Outline } from './outline.ts';

/** `<a name="x">`, `<h2 id='x'>` and `## Title {#x}`. */
const HAND_SET_ANCHOR = /\s(?:id|name)=["']?([^\s"'<>]{1,200})|\{ ?#([^\s{}]{1,200}) ?\}/g;

export default defineReader<Outline>({
  id: 'outline',
  kinds: [...BLUEPRINT_DOCUMENTS, ...OTHER_DOCUMENTS, 'agent-spec', 'adr'],
  extract(source, config) {
    const headings = readHeadings(source);
    const templates = config.citations.ids.map(({ pattern }) => pattern);
    return {
      headings,
      items: withCriteria(source, headings, readDeclarations(source, headings, templates)),
      anchors: matchesOf(HAND_SET_ANCHOR, source.text).map((match) => match[1] ?? match[2] ?? ''),
    };
  },
});
