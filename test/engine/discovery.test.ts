import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';
import { BROKEN, FEATURE, found, project, SOUND, SPEC, STORY, story } from './project.ts';

const AT_LINE_5 = ['citation/missing-section story-alerts.md:5'];

test('says what it checked, by kind', () => {
  const { status, stdout } = new Sandbox(project(SOUND)).agentlint('check');
  expect(stdout).toBe('Checked 2 files: 1 feature spec, 1 story.\nNo findings.\n');
  expect(status).toBe(0);
});

test('says when there is nothing to check', () => {
  const sandbox = new Sandbox({ 'main.c': '' }, { git: false });
  const { status, stdout } = sandbox.agentlint('check');
  expect(stdout).toContain('Found nothing to check');
  expect(sandbox.has('node_modules')).toBe(false);
  expect(status).toBe(0);
});

test.for([true, false])('honours .gitignore at every level, from a subfolder (git: %s)', (git) => {
  const sandbox = new Sandbox(
    {
      ...project(BROKEN),
      '.gitignore': '\uFEFFstory-draft*\r\n',
      [`${FEATURE}/.gitignore`]: '!story-draft-kept.md\nstory-local.md\n',
      [`${FEATURE}/story-draft.md`]: story(BROKEN),
      [`${FEATURE}/story-draft-kept.md`]: story(BROKEN),
      [`${FEATURE}/story-local.md`]: story(BROKEN),
      [`node_modules/kit/${STORY}`]: story(BROKEN),
      [`.claude/worktrees/a/${STORY}`]: story(BROKEN),
    },
    { git },
  );
  const { findings } = JSON.parse(sandbox.run('agentlint', ['check', '--json'], { cwd: FEATURE }).stdout);
  expect(findings.map(({ file }) => file)).toEqual([STORY, `${FEATURE}/story-draft-kept.md`]);
});

test.each([
  ['is empty', ''],
  ['names a file for a folder', process.execPath],
])('works without git, where PATH %s', (_, PATH) => {
  const { stdout } = new Sandbox(project(BROKEN)).run('agentlint', ['check'], { env: { PATH } });
  expect(stdout).toContain('citation/missing-section');
});

test('paths narrow the report, and the whole project still resolves', () => {
  const sandbox = new Sandbox({ ...project(BROKEN, SOUND), [`${FEATURE}/story-b.md`]: story(BROKEN) });
  expect(found(sandbox, STORY)).toEqual(AT_LINE_5);
  expect(found(sandbox, SPEC)).toEqual([]);
  expect(found(sandbox, `${FEATURE}/`)).toHaveLength(2);
  expect(sandbox.json('agentlint', 'check', STORY).summary.files).toBe(1);
  expect(sandbox.run('agentlint', ['check', 'story-b.md'], { cwd: FEATURE }).stdout).toContain('story-b.md:5');
});

test('a path that does not exist is a usage error', () => {
  expect(new Sandbox(project()).agentlint('check', 'spces')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('spces'),
  });
});

test('another project is named by a path or by -C', () => {
  const [here, there] = [new Sandbox(project()), new Sandbox(project(BROKEN))];
  expect(found(here, there.root)).toEqual(AT_LINE_5);
  expect(found(here, '-C', there.root)).toEqual(AT_LINE_5);
  expect(here.agentlint('check', here.root, there.root).status).toBe(2);
});

test('globs in the configuration replace those of a kind', () => {
  const sandbox = new Sandbox({
    'agentlint.config.yaml': 'artifacts:\n  story: backlog/*.md\n',
    'backlog/one.md': story().replace('## Out', '**AC-1 — Again**\n- Given a,\n- When b,\n- Then c.\n\n## Out'),
  });
  expect(sandbox.json('agentlint', 'check').summary).toMatchObject({ kinds: { story: 1 }, errors: 1 });
});

test('a file that cannot be read is one finding, and the run goes on', () => {
  const sandbox = new Sandbox({ ...project(BROKEN), [`${FEATURE}/story-b.md`]: `${BROKEN}\n\n${'>'.repeat(40_000)}` });
  expect(found(sandbox)).toEqual([...AT_LINE_5, 'file/too-complex story-b.md:3']);
});

test('a citation into an unreadable file is not called broken', () => {
  const sandbox = new Sandbox({ ...project(SOUND), [SPEC]: Buffer.from('\uFEFF## 2. Dependencies\n', 'utf16le') });
  expect(found(sandbox)).toEqual(['file/unreadable FEATURE_SPEC.md:1']);
});

test('a link out of the project is not read', () => {
  const [outside, sandbox] = [new Sandbox({ 'notes.md': story(BROKEN) }), new Sandbox(project())];
  sandbox.link(`${FEATURE}/story-linked.md`, outside.path('notes.md'));
  expect(found(sandbox)).toEqual([]);
});

test('--staged checks the index, not the working tree', () => {
  const sandbox = new Sandbox(project(BROKEN));
  sandbox.git('add', '-A');
  sandbox.write(STORY, story(SOUND));
  sandbox.write(`${FEATURE}/story-unadded.md`, story('Fine.', BROKEN));
  expect(found(sandbox, '--staged')).toEqual(AT_LINE_5);
  expect(sandbox.agentlint('check', '--staged').stdout).toContain(BROKEN);
  expect(found(sandbox)).toEqual(['citation/missing-section story-unadded.md:7']);
});

test('--staged sees a deletion, and a file that only the index still has', () => {
  const sandbox = new Sandbox(project(SOUND));
  sandbox.commit();
  fs.renameSync(sandbox.path(SPEC), sandbox.path('away'));
  expect(found(sandbox, '--staged')).toEqual([]);
  fs.renameSync(sandbox.path('away'), sandbox.path(SPEC));
  sandbox.git('rm', '--cached', SPEC);
  expect(found(sandbox, '--staged')).toEqual(['citation/missing-file story-alerts.md:5']);
});

test('--staged without a repository says so', () => {
  expect(new Sandbox(project(), { git: false }).agentlint('check', '--staged')).toMatchObject({
    status: 2,
    stderr: 'error: --staged needs a git repository.\n',
  });
});
