import { describe, expect, test } from 'vitest';
import { GUARD_DEFAULTS } from '../../src/config/guard-defaults.ts';
import { filesChangedBy, loggedAmong } from '../../src/guard/memory-writes.ts';
import { currentPhase, isPhase } from '../../src/guard/phase.ts';
import { readCommandLine } from '../../src/guard/shell/command-line.ts';
import { Sandbox } from '../support/sandbox.ts';
import { askAbout, building, CONFIG, configured, MEMORY, SILENT_PASS, STATE, stateIn, useTool } from './support.ts';

const NIGHT = `${MEMORY}/pdlc-night-shift.json`;
const deploy = (project, more = {}) => askAbout(project, 'fly deploy', more);

describe('the phase', () => {
  test.each([
    '## Current Phase\nConstruction',
    '\uFEFF## Current Phase\r\n\r\nConstruction\r\n',
    '## current\u00a0phase  \n\n**Construction**\n',
    '### 🚧 Current Phase:\n\n- `Construction`\n',
    '## Current Phase — Construction\n\nOperation comes next.\n',
    '## Current Phase\n\n**Phase:** Construction\n',
    '## Current Phase\n<!--\nOperation\n-->\n\n---\nConstruction <!-- since May -->\n',
    '## Current Phase\n\n```text\nConstruction\n```\n',
    '```\n## Current Phase\nOperation\n```\n## Current Sub-phase\nShip\n## Current Phase\nConstruction\n',
  ])('is read from %j', (text) => expect(currentPhase(text)).toBe('Construction'));

  test.each(['', '# State\n', '## Current Phase\n\n<!-- Construction -->\n\n---\n\n## Feature\n\nTides\n'])(
    'is absent from %j',
    (text) => expect(currentPhase(text)).toBeUndefined(),
  );

  test('may carry a remark, but is a whole word', () => {
    const isOperation = (phase) => isPhase(phase, 'Operation');
    expect(['operation', 'Operation (Ship)', 'Operation — Verify'].filter(isOperation)).toHaveLength(3);
    expect(['Operational review', 'Pre-Operation', 'Operation-ready', 'Not Operation'].filter(isOperation)).toEqual([]);
  });
});

describe('the gate', () => {
  test('opens in Operation, at once', () => {
    const project = building();
    expect(deploy(project).status).toBe(2);
    project.write(STATE, stateIn('Operation'));
    expect(deploy(project)).toEqual(SILENT_PASS);
  });

  test('does nothing without the memory folder', () => {
    const project = new Sandbox();
    expect(deploy(project)).toEqual(SILENT_PASS);
    expect(useTool(project, 'Write', { file_path: project.path(STATE) })).toEqual(SILENT_PASS);
  });

  test('lets a deploy pass without a phase, and says why', () => {
    const { status, stdout } = deploy(building({ [STATE]: '# State\n' }));
    expect([status, stdout]).toEqual([0, expect.stringContaining('no phase can be read')]);
  });

  test('is found from a subfolder, past a package or a nested repository, with or without git', () => {
    const project = building({ 'web/package.json': '{}', 'web/.git/HEAD': '', 'web/src/a.ts': '' }, { git: false });
    expect(deploy(project, { cwd: project.path('web/src') }).status).toBe(2);
    expect(deploy(project, { cwd: project.path('deleted/since') }).status).toBe(2);
  });

  test('in a monorepo takes the nearest phase and the shared configuration', () => {
    const project = building({ [`web/${STATE}`]: stateIn('Live'), ...configured({ deployPhases: ['Live'] }) });
    expect(deploy(project, { cwd: project.path('web') })).toEqual(SILENT_PASS);
    expect(deploy(project).status).toBe(2);
  });

  test("holds when a tool is told to work outside the session's project", () => {
    const input = { command: 'fly deploy', working_directory: new Sandbox().root };
    expect(useTool(building(), 'Shell', input).status).toBe(2);
  });

  test('only logs on the night shift', () => {
    const { status, stdout } = deploy(building({ [NIGHT]: '\uFEFF{ "active": true }' }));
    expect(status).toBe(0);
    expect(JSON.parse(stdout).systemMessage).toMatch(/^⚠️ \[night-shift bypass\] .* action allowed: fly deploy$/);
  });

  test.each(['{"active":false}', '{"active":"true"}', 'null', '{"active":tr'])(
    'holds with the night-shift file %s',
    (text) => {
      expect(deploy(building({ [NIGHT]: text })).status).toBe(2);
    },
  );
});

describe('configuration', () => {
  test('moves the files and changes the phases and patterns', () => {
    const project = new Sandbox({
      'plan/NOW.md': stateIn('Operation'),
      'plan/pdlc-night-shift.json': '{"active":true}',
      ...configured({
        memoryFolder: './plan/',
        stateFile: 'NOW.md',
        nightShiftFile: false,
        loggedFiles: ['NOW.md'],
        deployPhases: ['Release', 'Hotfix'],
        deployPatterns: ['helm upgrade'],
      }),
    });
    expect(askAbout(project, 'helm upgrade tides').stderr).toContain('deploys wait for Release or Hotfix.');
    expect(deploy(project)).toEqual(SILENT_PASS);
    expect(askAbout(project, 'rm plan/NOW.md plan/STATE.md').stdout).toBe(
      '{"systemMessage":"⚠️ Logged: Bash on PDLC memory file NOW.md"}\n',
    );
  });

  test('takes effect on the next call, and leaves nothing for git to show', () => {
    const project = building(configured({ extraDeployPatterns: ['make ship'] }));
    project.commit();
    expect([askAbout(project, 'make ship').status, askAbout(project, 'make ship').status]).toEqual([2, 2]);
    expect(project.git('status', '--porcelain')).toBe('');
    project.edit(CONFIG, 'ship', 'sail');
    expect([askAbout(project, 'make ship').status, deploy(project).status]).toEqual([0, 2]);
  });

  test('failClosed blocks a deploy without a phase and a line that cannot be read, and nothing else', () => {
    const project = new Sandbox(configured({ failClosed: true }));
    expect(deploy(project)).toMatchObject({ status: 2, stderr: expect.stringContaining('failClosed') });
    expect(askAbout(project, 'echo "unclosed').stderr).toContain('unterminated double quote');
    expect(askAbout(project, 'npm test')).toEqual(SILENT_PASS);
  });

  test.each([
    [
      'guard:\n  deployPhase: [Live]\n',
      'agentlint.config.yaml:2: Unknown key "deployPhase". Did you mean "deployPhases"?',
    ],
    ['guard:\n  memoryFolder: ../plan\n', 'agentlint.config.yaml:2: guard.memoryFolder: expected a relative path'],
    ['guard:\n  deployPatterns: ["^fly (deploy|launch)"]\n', 'expected a program and its words'],
    ['guard: [\n', 'Invalid YAML'],
  ])('that is broken (%j) is named, and the defaults hold', (text, cause) => {
    const project = building({ [CONFIG]: text });
    const { status, stdout } = askAbout(project, 'npm test');
    expect([status, JSON.parse(stdout).systemMessage]).toEqual([0, expect.stringContaining(cause)]);
    expect(deploy(project).status).toBe(2);
  });

  test('that is broken and asks to fail closed stops the shell, but not the edit that mends it', () => {
    const project = building({ [CONFIG]: 'guard:\n  failClosed: true\n  deployPatterns: [\n' });
    expect(askAbout(project, 'npm test')).toMatchObject({ status: 2, stderr: expect.stringContaining('Invalid YAML') });
    expect(useTool(project, 'Edit', { file_path: project.path(CONFIG) }).status).toBe(0);
  });

  test('of other sections is not its business', () => {
    const project = building({ [CONFIG]: 'preset: strickt\nguard:\n  deployPhases: [Construction]\n' });
    expect(deploy(project)).toEqual(SILENT_PASS);
  });
});

describe('writes by the shell', () => {
  const logged = (line) =>
    loggedAmong(filesChangedBy(readCommandLine(line.replaceAll('MEMORY', MEMORY), '/tides')), GUARD_DEFAULTS);

  test.each([
    'echo x > MEMORY/STATE.md',
    'cat notes >>"./MEMORY/STATE.md"',
    "cat > MEMORY/STATE.md <<'EOF'\nx\nEOF",
    '{ date; ls; } &> $PWD/MEMORY/STATE.md',
    'date | sudo tee -a MEMORY/STATE.md',
    "sed -Ei.bak 's/a/b/' MEMORY/STATE.md",
    "perl -pi -e 's/a/b/' MEMORY/ST*.md",
    "awk -i inplace '{ print }' MEMORY/STATE.md",
    `awk '{ print > "MEMORY/STATE.md" }' notes`,
    'mv draft MEMORY/STATE.md',
    'mv MEMORY/STATE.md attic',
    'cp backup/STATE.md MEMORY/',
    'cp -t MEMORY backup/STATE.md',
    'rm MEMORY/STATE.md',
    'git restore MEMORY/STATE.md',
    'cd docs/pdlc && echo x > memory/STATE.md',
    'file=MEMORY/STATE.md; bash -c "date > $file"',
    "apply_patch <<'EOF'\n*** Update File: MEMORY/STATE.md\nEOF",
  ])('%j is logged', (line) => expect(logged(line)).toEqual(['STATE.md']));

  test.each([
    'cat MEMORY/STATE.md',
    'wc -l < MEMORY/STATE.md > count',
    'sed -n 1p MEMORY/STATE.md 2>&1',
    'perl -Mstrict -ne print MEMORY/STATE.md',
    'cp MEMORY/STATE.md backup/',
    'cp MEMORY/STATE.md{,.bak}',
    'git commit -m "echo x > MEMORY/STATE.md"',
    'echo x > fixtures/STATE.md',
    'echo x > MEMORY/NOTES.md',
    'echo x > MEMORY/../STATE.md',
    'echo x > old-MEMORY/STATE.md',
    '(cd MEMORY && ls); echo x > STATE.md',
  ])('%j is not', (line) => expect(logged(line)).toEqual([]));
});
