// Runs the main job on a copy of fixtures/example, whose documents have a few faults on purpose.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const copy = fs.mkdtempSync(path.join(os.tmpdir(), 'agentlint-demo-'));
process.on('exit', () => fs.rmSync(copy, { recursive: true, force: true }));
fs.cpSync('fixtures/example', copy, { recursive: true });

function show(line, expectedStatus) {
  const [name, ...args] = line.split(' ');
  console.log(`\n$ ${line}`);
  const { status } = spawnSync(process.execPath, [path.resolve('bin', `${name}.js`), ...args], {
    cwd: copy,
    stdio: 'inherit',
  });
  if (status !== expectedStatus) process.exitCode = 1;
}

show('agentlint check', 1);
show('agentgen render --target cursor', 0);
show('agentgen render --check', 0);
