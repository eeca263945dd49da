import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

const FILE = '.claude/retry-config.json';
const DEFAULTS = {
  maxRetries: 3,
  windowSize: 10,
  highFailureThreshold: 0.2,
  strategies: {
    alex: ['simplify-prompt', 'add-context'],
    cass: ['reduce-stories', 'simplify-prompt'],
    nigel: ['simplify-tests', 'add-context'],
    'codey-plan': ['add-context', 'simplify-prompt'],
    'codey-implement': ['incremental', 'rollback'],
  },
};
const config = (sandbox, ...args) => sandbox.agentgen('retry', 'config', ...args);
const saved = (sandbox) => JSON.parse(sandbox.read(FILE));

test('shows the saved settings over the defaults', () => {
  const sandbox = new Sandbox({ [FILE]: '{"maxRetries":7}' });
  expect(config(sandbox).stdout).toMatch(
    /maxRetries: +7\n +windowSize: +10\n +highFailureThreshold: +0.2\n.*alex: +simplify/,
  );
  expect(sandbox.json('agentgen', 'retry', 'config')).toEqual({ version: 1, file: FILE, ...DEFAULTS, maxRetries: 7 });
});

test('shows the defaults when there is no file, and says so', () => {
  const sandbox = new Sandbox();
  expect(config(sandbox).stdout).toMatch(/^Using default configuration \(no config file found\)\n +maxRetries: +3/);
  expect(sandbox.snapshot()).toEqual({});
});

test('set changes one value, confirms it and keeps the keys of other tools', () => {
  const sandbox = new Sandbox({ [FILE]: '{"windowSize":4,"owner":"ops"}' });
  expect(config(sandbox, 'set', 'maxRetries', '5').stdout).toBe('Set maxRetries = 5\n');
  expect(config(sandbox, 'set', 'strategies.cass', 'add-context, retry').status).toBe(0);
  expect(saved(sandbox)).toEqual({
    windowSize: 4,
    owner: 'ops',
    maxRetries: 5,
    strategies: { cass: ['add-context', 'retry'] },
  });
});

test('the first set creates the file from the defaults', () => {
  const sandbox = new Sandbox();
  config(sandbox, 'set', 'highFailureThreshold', '0.5');
  expect(saved(sandbox)).toEqual({ ...DEFAULTS, highFailureThreshold: 0.5 });
});

test.each([
  ['retries', '5', 'Valid keys: maxRetries, windowSize, highFailureThreshold, strategies.STAGE'],
  ['constructor', '5', 'Valid keys'],
  ['strategies.__proto__', 'retry', 'Valid keys'],
  ['maxRetries', 'five', 'a whole number, 0 or more'],
  ['maxRetries', '', 'a whole number'],
  ['maxRetries', '-1', '0 or more'],
  ['windowSize', '1.5', 'a whole number'],
  ['highFailureThreshold', '20', 'from 0 to 1'],
  ['strategies.cass', 'rolback', 'Did you mean "rollback"?'],
])('set %s "%s" is rejected and changes nothing', (key, value, words) => {
  const sandbox = new Sandbox();
  expect(config(sandbox, 'set', key, value)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  expect(sandbox.snapshot()).toEqual({});
});

test.each(['{"maxRetries":9}', '{ broken'])('reset replaces %s with the defaults', (text) => {
  const sandbox = new Sandbox({ [FILE]: text });
  expect(config(sandbox, 'reset').stdout).toBe('Retry configuration reset to defaults\n');
  expect(saved(sandbox)).toEqual(DEFAULTS);
});

test.each([[[]], [['set', 'maxRetries', '5']]])('%j on a corrupted file suggests reset and keeps the file', (args) => {
  const sandbox = new Sandbox({ [FILE]: '{\n"maxRetries": 3,\n}' });
  const { status, stderr } = config(sandbox, ...args);
  expect(status).toBe(2);
  expect(stderr).toMatch(/retry-config.json:2: The file is corrupted.*agentgen retry config reset/s);
  expect(sandbox.read(FILE)).toBe('{\n"maxRetries": 3,\n}');
});

test('sets at the same time all take effect', async () => {
  const sandbox = new Sandbox();
  const stages = ['a', 'b', 'c', 'd'];
  await Promise.all(
    stages.map((s) => sandbox.start('agentgen', ['retry', 'config', 'set', `strategies.${s}`, 'retry']).done),
  );
  expect(Object.keys(saved(sandbox).strategies)).toEqual(expect.arrayContaining(stages));
});
