import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check } from '../../src/index.ts';
import { Sandbox } from '../support/sandbox.ts';
import { ASSUMED, BROKEN, FEATURE, found, project, SOUND, SPEC, STORY, story } from './project.ts';

const CACHE = '.git/agentlint';

const PATHS = [
  SPEC,
  STORY,
  `${FEATURE}/story-b.md`,
  'docs/notes.md',
  'AGENTS.md',
  'CLAUDE.md',
  '.claude/skills/a/SKILL.md',
  '.business_context/a.md',
];
const TEXTS = [
  project()[SPEC],
  project()[SPEC].replace('## 2', '## 9'),
  story(SOUND),
  story(BROKEN),
  story(ASSUMED, 'See [the notes](../../../docs/notes.md#2-dependencies).'),
  '@AGENTS.md\n@docs/notes.md\n',
  '---\nname: a\ndescription: Use when: asked\n---\n',
  '>'.repeat(500),
  `\uFEFF${story(BROKEN, 'Ebb → flood')}`,
  'Not\0text',
];
const SETTINGS = {
  'agentlint.config.yaml': ['', 'preset: strict', 'ignore: docs', 'artifacts: { story: "docs/*" }'],
  '.gitignore': ['', 'docs\n', '.business_context\nstory-b.md\n'],
};

const path = fc.constantFrom(...PATHS);
const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ write: path, text: fc.constantFrom(...TEXTS) }) },
  {
    weight: 1,
    arbitrary: fc.constantFrom(
      ...Object.entries(SETTINGS).flatMap(([write, texts]) => texts.map((text) => ({ write, text }))),
    ),
  },
  { weight: 1, arbitrary: fc.record({ from: path, to: path }) },
  { weight: 1, arbitrary: fc.record({ from: path }) },
);

function apply(sandbox, { write, text, from, to }) {
  if (write) {
    sandbox.write(write, text);
    // An edit is noticed by its content, not by its time.
    fs.utimesSync(sandbox.path(write), 0, 0);
  } else if (sandbox.has(from)) {
    const moved = sandbox.read(from);
    sandbox.remove(from);
    if (to) sandbox.write(to, moved);
  }
}

test('cached and uncached runs agree after random edits, renames and deletions', async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 10 }), async (steps) => {
    const sandbox = new Sandbox(project(SOUND));
    for (const each of steps) {
      apply(sandbox, each);
      const uncached = await check({ cwd: sandbox.root, cache: false });
      expect(await check({ cwd: sandbox.root })).toEqual(uncached);
      expect(await check({ cwd: sandbox.root })).toEqual(uncached);
    }
  });
  await fc.assert(property, { seed: 20, numRuns: 20 });
});

test('the cache never shows in git status, and --no-cache writes none', () => {
  const sandbox = new Sandbox(project(BROKEN));
  sandbox.commit();
  found(sandbox, '--no-cache');
  expect(sandbox.has(CACHE)).toBe(false);
  found(sandbox);
  expect(sandbox.has(`${CACHE}/facts`)).toBe(true);
  expect(sandbox.git('status', '--porcelain', '--ignored')).toBe('');
});

test('a cache from before `git init` stays out of git too', () => {
  const sandbox = new Sandbox(project(), { git: false });
  found(sandbox);
  sandbox.git('init', '-q');
  expect(sandbox.has('node_modules/.cache/agentlint/facts')).toBe(true);
  expect(sandbox.git('status', '--porcelain')).toBe('?? .blueprint/\n');
});

test.for([
  ['cut short', (text) => text.slice(0, text.length / 2)],
  ['altered but still JSON', (text) => text.replaceAll('"line":5', '"line":1')],
  ['empty', () => ''],
])('a cache that is %s changes nothing', ([, damage]) => {
  const sandbox = new Sandbox(project(BROKEN));
  const expected = found(sandbox);
  for (const name of ['facts', 'analysis']) sandbox.write(`${CACHE}/${name}`, damage(sandbox.read(`${CACHE}/${name}`)));
  expect(found(sandbox)).toEqual(expected);
});

test('a cache that cannot be written is done without', () => {
  expect(found(new Sandbox({ ...project(BROKEN), [CACHE]: 'a file, not a folder' }))).toHaveLength(1);
});

test('concurrent runs agree', async () => {
  const sandbox = new Sandbox(project(BROKEN));
  const runs = await Promise.all(Array.from({ length: 6 }, () => sandbox.start('agentlint', ['check', '--json']).done));
  expect(runs).toEqual(Array(6).fill(sandbox.agentlint('check', '--json', '--no-cache')));
});

test('a project large enough for threads gives every finding, in order', () => {
  const padding = `~~~\n${'0123456789'.repeat(12_000)}\n~~~`;
  const names = Array.from({ length: 30 }, (_, index) => `story-${100 + index}.md`);
  const stories = Object.fromEntries(
    names.map((name) => [`${FEATURE}/${name}`, story(BROKEN, `${padding}\n\n${name.slice(6, 9)}`)]),
  );
  expect(found(new Sandbox({ ...project(), ...stories }))).toEqual(
    names.map((name) => `citation/missing-section ${name}:5`),
  );
});

test('with files enough for an early thread, each copy of a text is still judged where it lies', async () => {
  const skills = Array.from({ length: 60 }, (_, index) => `.claude/skills/s${index}`);
  const files = skills.flatMap((folder, index) => [
    [`${folder}/SKILL.md`, `---\nname: s${index % 2}\ndescription: Use when asked.\n---\n\nSee [it](notes.md).\n`],
    [`${folder}/${index === 7 ? 'other' : 'notes'}.md`, 'Run `src/tides.ts`.\n'],
  ]);
  const sandbox = new Sandbox({ ...Object.fromEntries(files), 'src/tides.ts': '' });
  sandbox.commit();
  sandbox.remove('src/tides.ts');
  const { findings } = sandbox.json('agentlint', 'check');
  const filesOf = (id) => findings.filter(({ rule }) => rule === id).map(({ file }) => file);
  expect(filesOf('skill/missing-file')).toEqual(['.claude/skills/s7/SKILL.md']);
  expect(filesOf('stale/path')).toHaveLength(60);
  expect((await check({ cwd: sandbox.root, cache: false })).findings).toEqual(findings);
});

test('a YAML number that JSON lacks gives the same findings from cached facts', () => {
  const sandbox = new Sandbox({ '.claude/agents/a.md': '---\nname: .nan\ndescription: .inf\n---\nReview.\n' });
  const fresh = found(sandbox);
  sandbox.write('unrelated.txt', '');
  expect(found(sandbox)).toEqual(fresh);
});
