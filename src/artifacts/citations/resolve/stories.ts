import { posix } from 'node:path';
import { definitionsOf, featureOf } from '../../dialects/features.ts';
import type { Document } from '../../outline/document.ts';
import { squash, wordsOf } from '../../outline/words.ts';
import type { Citing } from './resolution.ts';

/** "Story — Pay by card" and "Story 2: Pay by card" are both titled "Pay by card". */
export function storyTitle({ headings }: Document): string {
  return headings[0]?.text.replace(/^(?:user )?story(?: [\d.]+)?\s*[:—–-]\s*/i, '') ?? '';
}

/** The one story of the citing file's feature that goes by a title, a slug, `S1` or its initials. */
export function findStory({ project, file }: Citing, name: string): Document | undefined {
  const feature = featureOf(project, file);
  const stories = feature ? definitionsOf(project, feature) : [];
  if (name === '') return stories.length === 1 ? stories[0] : undefined;
  const wanted = squash(name.replace(/^story-/i, ''));
  const number = /^(?:S|US|Story)?[ -]?(\d+)\b/i.exec(name)?.[1];
  const [story, rival] = stories.filter((each) => {
    const slug = wordsOf(posix.basename(each.path, '.md')).slice(1);
    const initials = /^[A-Z]+$/.test(name) ? slug.map(([letter]) => letter).join('') : undefined;
    return [slug.join(''), squash(storyTitle(each)), initials].includes(wanted) || Number(slug[0]) === Number(number);
  });
  return rival ? undefined : story;
}
