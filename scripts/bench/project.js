// Invented projects with the size and mix of real ones. The same seed gives the same bytes.
import fs from 'node:fs';
import path from 'node:path';

const WORDS =
  'gauge tide harbour reading alert feed station level forecast berth pilot window record sensor report ' +
  'stores checks sends keeps rejects updates the a each every when after before within and or with';

function writer(seed) {
  const words = WORDS.split(' ');
  let state = seed;
  const pick = () => {
    state = (state * 48271) % 2147483647;
    return words[state % words.length];
  };
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1)).join('\n');
  const phrase = (count) => Array.from({ length: count }, pick).join(' ');
  const sentence = () => `The ${phrase(6)} \`${pick()}_id\` **${pick()}** ${phrase(7)}.`;
  const table = () => `| Name | Meaning |\n|---|---|\n${times(3, () => `| ${pick()} | ${phrase(6)} |`)}`;
  const section = (title, n) =>
    `## ${title}\n\n${sentence()}\n\n${n % 3 ? times(4, () => `- ${sentence()}`) : table()}\n`;
  return { times, phrase, sentence, section };
}

function feature(index, { times, phrase, sentence, section }) {
  const folder = `.blueprint/features/feature_f${index}`;
  const criterion = (n) =>
    `**AC-${n} — ${phrase(3)}**\n- Given ${phrase(9)},\n- When ${phrase(9)},\n- Then ${phrase(9)}.\n`;
  const story = (n) => [
    `${folder}/story-s${n}.md`,
    `# Story — ${phrase(3)}\n\nAs a pilot, I want ${phrase(5)} so that ${phrase(5)}.\n\n## Context\n\n` +
      `${times(4, (i) => `- Per FEATURE_SPEC.md:Section ${i * 2}, ${phrase(12)}`)}\n\n` +
      `## Acceptance Criteria\n\n${times(7, criterion)}\n## Out of Scope\n\n${times(6, () => `- ${sentence()}`)}\n`,
  ];
  return [
    [`${folder}/FEATURE_SPEC.md`, `# Feature ${index}\n\n${times(18, (n) => section(`${n}. ${phrase(3)}`, n))}`],
    [`${folder}/IMPLEMENTATION_PLAN.md`, `# Plan\n\n${times(12, (n) => section(phrase(3), n))}`],
    ...[1, 2, 3].map(story),
  ];
}

function skill(index, { times, phrase, section }) {
  const folder = `.claude/skills/skill-${index}`;
  const body = (sections) => times(sections, (n) => section(phrase(3), n));
  const links = times(3, (n) => `- [${phrase(2)}](references/r${n}.md)`);
  return [
    [
      `${folder}/SKILL.md`,
      `---\nname: skill-${index}\ndescription: Use when ${phrase(14)}.\n---\n\n${links}\n\n${body(30)}`,
    ],
    ...[1, 2, 3].map((n) => [`${folder}/references/r${n}.md`, `# ${phrase(3)}\n\n${body(30)}`]),
  ];
}

const each = (count, make) => Array.from({ length: count }, (_, index) => make(index)).flat();

export function lintProject({ features, skills }) {
  const text = writer(1);
  return [...each(features, (index) => feature(index, text)), ...each(skills, (index) => skill(index, text))];
}

export function ruleSources(folder, count) {
  const { times, sentence } = writer(2);
  const rule = (index) =>
    `---\ndescription: Rule ${index}\nglobs: ["pkg${index}/**"]\n---\n\n${times(6, () => `- ${sentence()}`)}\n`;
  return each(count, (index) => [[`${folder}/r${index}.md`, rule(index)]]);
}

export function writeFiles(root, files) {
  for (const [file, text] of files) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  }
}
