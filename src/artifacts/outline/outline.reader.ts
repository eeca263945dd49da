import { defineReader } from '../define.ts';
import { DIALECTS } from '../dialects/dialects.ts';
import { readCriteria } from './criteria.ts';
import { readDeclarations } from './declarations.ts';
import { readHeadings } from './headings.ts';
import type { Outline } from './outline.ts';

/** `<a name="x">`, `<h2 id='x'>` and `## Title {#x}`. */
const HAND_SET_ANCHOR = /\s(?:id|name)=["']?([^\s"'<>]{1,200})|\{ ?#([^\s{}]{1,200}) ?\}/g;

export default defineReader<Outline>({
  id: 'outline',
  kinds: DIALECTS.flatMap(({ kinds }) => kinds.map(({ id }) => id)),
  extract(source, config) {
    const headings = readHeadings(source);
    const templates = config.citations.ids.map(({ pattern }) => pattern);
    const declared = readDeclarations(source, headings, templates);
    return {
      headings,
      items: [...declared, ...readCriteria(source, headings, declared)].sort((a, b) => a.range.line - b.range.line),
      anchors: [...source.text.matchAll(HAND_SET_ANCHOR)].map(([, attribute, braces]) => attribute ?? braces ?? ''),
    };
  },
});
