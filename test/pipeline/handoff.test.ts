import { expect, test } from 'vitest';
import { Source } from '../../src/parse/source.ts';
import { Sandbox } from '../support/sandbox.ts';

const HEADINGS = [
  'North Star (intent)',
  'Current Goal',
  'Phase + Live Checklist',
  'Git State',
  'Queues',
  'Gotchas / Lessons',
  'Last Run Summary',
  'Resume Instructions',
];
const STATE = {
  execution: {
    phase: 'execute',
    run_id: 'run-7',
    completed_chunks: [{ chunk_id: 'schema', status: 'fixed' }, { chunk_id: 'import', status: 'blocked' }, 'docs'],
    in_flight_chunks: ['table'],
    queued_chunks: ['alerts'],
  },
  runs: [{ goal: 'First try' }, { goal: 'Gauge feed', outcome: 'partial', phases: { 3: { status: 'fail' } } }],
};

function sectionsOf(document) {
  const parts = document.split(/^## (.*)\n/m).slice(1);
  expect(parts.filter((_, index) => index % 2 === 0)).toEqual(HEADINGS);
  return parts.filter((_, index) => index % 2 === 1).map((text) => text.trim());
}

test('a run in progress fills every section', () => {
  const sandbox = new Sandbox({
    '.gitignore': '.build-loop/\n',
    '.build-loop/intent.md': '\uFEFFNo boat runs aground.\r\n',
    '.build-loop/goal.md': '---\nrun: 7\n---\nShip the tide table.\n',
    '.build-loop/feedback.md': 'Gauges report in UTC.\n',
    '.build-loop/state.json': JSON.stringify(STATE),
    '.build-loop/followup/dst.md': '# Handle summer time\n',
    '.build-loop/backlog/INDEX.md': '# Index\n',
    '.build-loop/backlog/items/moon.md': '---\ntitle: Moon phases\n---\n',
    '.build-loop/issues/.gitkeep': '',
  });
  sandbox.commit();
  sandbox.write('tide.js', '');
  const { document, sources, errors } = sandbox.json('agentgen', 'handoff');
  expect(sectionsOf(document)).toEqual([
    'No boat runs aground.',
    'Ship the tide table.',
    '- Phase: execute\n- Run: run-7\n- Earlier runs: 2\n- [x] schema (fixed)\n- [ ] import (blocked)\n- [x] docs\n' +
      '- [ ] table (in flight)\n- [ ] alerts (queued)',
    expect.stringMatching(
      /^- Branch: `main`\n- Uncommitted changes: 1\n {2}- `\?\? tide.js`\n.*\n {2}- `\w{10}` Change$/,
    ),
    '- followup (1)\n  - `dst.md`: Handle summer time\n- backlog (1)\n  - `items/moon.md`: Moon phases',
    'Gauges report in UTC.',
    '- goal: Gauge feed\n- outcome: partial\n- phases: (3: (status: fail))',
    expect.stringContaining('Resume at phase execute'),
  ]);
  expect(sources).toEqual(expect.arrayContaining(['.build-loop/goal.md', '.build-loop/state.json', 'git']));
  expect(errors).toEqual([]);
  expect(document).not.toContain(sandbox.root);
});

test('what is absent is n/a', () => {
  const { document, sources } = new Sandbox({}, { git: false }).json('agentgen', 'handoff');
  expect(sectionsOf(document).slice(0, 7)).toEqual(Array(7).fill('n/a'));
  expect(sources).toEqual([]);
});

test("a file's headings, open fence and open comment stay inside its section", () => {
  const { document } = new Sandbox({
    '.build-loop/intent.md': 'Why\n---\n\n<!-- never closed\n',
    '.build-loop/goal.md': '## Criteria\n\n```sh\n## not closed\n',
    '.build-loop/state.json': JSON.stringify({ phase: 'x\n## Ninth' }),
  }).json('agentgen', 'handoff');
  expect(sectionsOf(document)[1]).toContain('> ## Criteria');
  const { children } = new Source('handoff.md', document).markdown();
  expect(children.filter(({ depth }) => depth === 2)).toHaveLength(8);
});

test('a damaged file is an error, and the rest is still composed', () => {
  const sandbox = new Sandbox({ '.build-loop/state.json': '{"runs": [', '.build-loop/goal.md': 'Ship.' });
  const { status, stdout } = sandbox.agentgen('handoff', '--json');
  const { document, errors } = JSON.parse(stdout);
  expect({ status, errors }).toEqual({ status: 0, errors: [expect.stringContaining('.build-loop/state.json:1')] });
  expect(sectionsOf(document).slice(1, 3)).toEqual(['Ship.', 'n/a']);
});

test('long feedback is cut to its end, openly, and credentials are masked', () => {
  const feedback = `${'An old note.\n'.repeat(99)}Log in with PGPASSWORD=k7Qw2zRt9 first.\n`;
  const { document } = new Sandbox({ '.build-loop/feedback.md': feedback }).json('agentgen', 'handoff');
  expect(sectionsOf(document)[5]).toMatch(/^The last 60 of the 100 lines.*PGPASSWORD=\[redacted\] first\.$/s);
});

test('--output replaces an earlier handoff with the same bytes, and another file only by force', () => {
  const sandbox = new Sandbox({ 'notes.md': 'Mine.\n' });
  sandbox.agentgen('handoff', '--output', 'out/handoff.md');
  const first = sandbox.read('out/handoff.md');
  sectionsOf(first);
  expect(sandbox.agentgen('handoff', '--output', 'out/handoff.md').status).toBe(0);
  expect(sandbox.read('out/handoff.md')).toBe(first);
  expect(sandbox.agentgen('handoff', '--output', 'notes.md').status).toBe(1);
  expect(sandbox.read('notes.md')).toBe('Mine.\n');
  sandbox.agentgen('handoff', '--output', 'notes.md', '--force');
  sectionsOf(sandbox.read('notes.md'));
});
