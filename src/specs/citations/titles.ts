import { type Document, hasAll } from '../outline/document.ts';
import type { Heading, Part } from '../outline/outline.ts';
import { keywordsOf } from '../outline/words.ts';

/** The one numbered section whose heading a parenthesis gives, whole or from its start. */
export function sectionTitled(document: Document, title: string): Heading | undefined {
  const words = keywordsOf(title).join(' ');
  const titles = document.sectionTitles;
  const equal = document.sections.filter((_, index) => titles[index] === words);
  const opening = document.sections.filter((_, index) => titles[index]?.startsWith(`${words} `));
  const [heading, rival] = equal.length > 0 ? equal : opening;
  return words === '' || rival ? undefined : heading;
}

/** A parenthesis is mostly a subheading, some words of the section or a gloss; any of these fits. */
export function fits(document: Document, part: Part, title: string): boolean {
  const words = keywordsOf(title);
  return hasAll(document.keywords(part), words) || keywordsOf(part.title).some((word) => words.includes(word));
}
