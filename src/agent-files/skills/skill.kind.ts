import { nameOf } from '../../core/paths.ts';
import type { Range } from '../../core/range.ts';
import { type Header, readHeader } from '../../parse/header.ts';
import { nestedExampleLines } from '../../parse/nested-examples.ts';
import type { Source } from '../../parse/source.ts';
import { defineKind } from '../../project/define.ts';
import { anywhere } from '../../runtimes/paths.ts';
import { firstLineOf } from './first-line.ts';
import { type NamedFile, namedFiles } from './named-files.ts';

export interface SkillFacts {
  header: Header;
  /** The first line of the text, which stands in for a missing description. */
  firstLine: string;
  /** Links and images with a relative target, as written. */
  links: { url: string; range: Range }[];
  namedFiles: NamedFile[];
}

/** `](references/a.md)` or `]: references/a.md`, but no web address or anchor. */
const RELATIVE_LINK = /\](?:\(|: +)(?!https?:|#)/;

const MAX_PATH = 1000;

function relativeLinks(source: Source): SkillFacts['links'] {
  if (!RELATIVE_LINK.test(source.text)) return [];
  const examples = nestedExampleLines(source);
  return source
    .nodes('link', 'image', 'definition')
    .filter(({ url }) => url.length <= MAX_PATH && !/^([a-z][a-z\d+.-]*:|[#/~]|$)/i.test(url))
    .map((node) => ({ url: node.url, range: source.rangeOf(node) }))
    .filter(({ range }) => !examples.has(range.line));
}

function readSkill(source: Source): SkillFacts {
  return {
    header: readHeader(source),
    firstLine: firstLineOf(source),
    links: relativeLinks(source),
    namedFiles: namedFiles(source),
  };
}

export default defineKind<SkillFacts>({
  id: 'skill',
  label: ['skill', 'skills'],
  globs: anywhere(['SKILL.md', 'SKILLS.md']),
  extract(source) {
    // A misspelt name counts only in a folder of skills: docs/skill.md is a page about them.
    if (nameOf(source.path) !== 'SKILL.md' && !/(^|\/)skills\/[^/]+\/[^/]+$/.test(source.path)) return undefined;
    return source.derive(readSkill);
  },
});
