// Compiles the Rego into the committed wasm modules. With --check, fails if one is stale.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Another version compiles to other bytes. */
const OPA_VERSION = '1.17.0';
/** Module to the folder of its sources. */
const MODULES = {
  'rego/decisions.wasm': 'rego/decisions',
  'rego/checks.wasm': 'rego/checks',
  'fixtures/policies/owners.wasm': 'fixtures/policies',
};

function fail(message) {
  console.error(message);
  process.exit(1);
}

function installedVersion() {
  try {
    return /^Version: (\S+)/.exec(execFileSync('opa', ['version'], { encoding: 'utf8' }))?.[1];
  } catch {
    return undefined;
  }
}

// The sources' paths end up in the module, so they are relative and in a fixed order.
function compile(folder) {
  const isSource = (name) => name.endsWith('.rego') && !name.endsWith('_test.rego');
  const sources = fs.readdirSync(folder).filter(isSource).sort();
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'agentlint-wasm-'));
  try {
    const archive = path.join(scratch, 'bundle.tar.gz');
    execFileSync('opa', ['build', '--target', 'wasm', '--output', archive, ...sources], { cwd: folder });
    execFileSync('tar', ['-xzf', archive, '-C', scratch], { stdio: 'ignore' });
    return fs.readFileSync(path.join(scratch, 'policy.wasm'));
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

if (installedVersion() !== OPA_VERSION) fail(`This needs opa ${OPA_VERSION} on PATH.`);
for (const [module, folder] of Object.entries(MODULES)) {
  const bytes = compile(folder);
  if (!process.argv.includes('--check')) fs.writeFileSync(module, bytes);
  else if (!bytes.equals(fs.readFileSync(module))) fail(`${module} is stale. Run: node scripts/wasm.js`);
}
