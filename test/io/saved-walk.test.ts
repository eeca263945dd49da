import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readChanges } from '../../src/io/git-walk.ts';
import { SavedWalk } from '../../src/io/saved-walk.ts';
import { environment, Sandbox } from '../support/sandbox.ts';
import { seeded } from '../support/seed.ts';

const FILES = ['a.md', 'docs/b.md', 'docs/nöte.md'];

/** Each commit names its parents by their distance back. Its date may be before theirs. */
const graphs = fc.array(
  fc.record({
    back: fc.constantFrom([1], [1], [1], [2], [3], [1, 2], [1, 3]),
    date: fc.nat(5),
    file: fc.constantFrom(...FILES),
    deletes: fc.boolean(),
  }),
  { minLength: 4, maxLength: 7 },
);

/** Returns the ids of the commits. */
function importGraph(sandbox, graph) {
  const stream = graph.flatMap(({ back, date, file, deletes }, index) => {
    const parents = back.map((distance) => index + 1 - distance).filter((mark) => mark > 0);
    return [
      `commit refs/heads/c${index}\nmark :${index + 1}\ncommitter t <t@example.com> ${1e9 + date} +0000\ndata 1\n${index}`,
      ...parents.map((mark, nth) => `${nth === 0 ? 'from' : 'merge'} :${mark}`),
      deletes ? `D ${file}` : `M 644 inline ${file}\ndata 1\n${index}`,
    ];
  });
  execFileSync('git', ['fast-import', '--quiet'], {
    cwd: sandbox.root,
    env: environment,
    input: `${stream.join('\n')}\n`,
  });
  return sandbox.git('rev-parse', ...graph.map((_, index) => `c${index}`)).match(/\w+/g);
}

test('a saved walk that is carried to another commit equals a fresh one', () => {
  const outcomes = new Set();
  fc.assert(
    fc.property(graphs, fc.nat(), fc.constantFrom([], ['docs']), (graph, pick, paths) => {
      const sandbox = new Sandbox();
      const ids = importGraph(sandbox, graph);
      const earlier = ids[pick % ids.length];
      const saved = new SavedWalk(sandbox.root, []);
      saved.save(earlier, { paths, changes: readChanges(sandbox.root, earlier, paths) });
      for (const head of ids) {
        const walk = saved.upTo(head);
        if (walk) expect(walk).toEqual({ paths, changes: readChanges(sandbox.root, head, paths) });
        if (head !== earlier) outcomes.add(walk ? 'carried' : 'refused');
      }
    }),
    seeded(20),
  );
  expect([...outcomes].sort()).toEqual(['carried', 'refused']);
});

function withStalePath() {
  const sandbox = new Sandbox({
    'CLAUDE.md': 'Start at `src/tides.ts`.\n',
    'src/tides.ts': 'export const high = 6;\n',
  });
  sandbox.commit();
  sandbox.git('mv', 'src/tides.ts', 'src/gauge.ts');
  sandbox.commit();
  return sandbox;
}

/** Of a check with the cache, which has to agree with one without. */
function hints(sandbox) {
  const { findings } = sandbox.json('agentlint', 'check');
  expect(findings).toEqual(sandbox.json('agentlint', 'check', '--no-cache').findings);
  return findings.map(({ hint }) => hint);
}

test('a check follows new commits, and an amended one that git has pruned', () => {
  const sandbox = withStalePath();
  sandbox.agentlint('check', '--no-cache');
  expect(sandbox.has('.git/agentlint/log')).toBe(false);
  expect(hints(sandbox)).toEqual([expect.stringContaining('src/gauge.ts')]);
  expect(sandbox.has('.git/agentlint/log')).toBe(true);

  sandbox.git('mv', 'src/gauge.ts', 'src/level.ts');
  sandbox.git('commit', '-q', '--amend', '-m', 'Level');
  sandbox.git('reflog', 'expire', '--expire=now', '--all');
  sandbox.git('gc', '-q', '--prune=now');
  expect(hints(sandbox)).toEqual([expect.stringContaining('src/level.ts')]);

  sandbox.git('mv', 'src/level.ts', 'src/water.ts');
  sandbox.commit();
  expect(hints(sandbox)).toEqual([expect.stringContaining('src/water.ts')]);
});

test('a past that "git replace" cuts off is forgotten', () => {
  const sandbox = withStalePath();
  expect(hints(sandbox)).toHaveLength(1);
  sandbox.git('replace', '--graft', 'HEAD');
  expect(hints(sandbox)).toEqual([]);
});
