// Renders each system in fixtures/systems and checks its native/config.yaml against DefenseClaw's own JSON Schema.
// Usage, after a build: node scripts/check-defenseclaw-config.js PATH/TO/defenseclaw-config.schema.json
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { load } from 'js-yaml';

const SYSTEMS = 'fixtures/systems';

function nativeConfigOf(system) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'agentlint-schema-'));
  try {
    fs.cpSync(path.join(SYSTEMS, system), scratch, { recursive: true });
    execFileSync('git', ['init', '-q'], { cwd: scratch });
    const render = ['bin/agentgen.js', 'render', '--target', 'defenseclaw', '-C', scratch];
    execFileSync(process.execPath, render, { stdio: 'pipe' });
    return load(fs.readFileSync(path.join(scratch, '.defenseclaw/generated/native/config.yaml'), 'utf8'));
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

const [schemaFile] = process.argv.slice(2);
if (!schemaFile) {
  console.error('Name the schema: schemas/config/v8/defenseclaw-config.schema.json in a checkout of DefenseClaw.');
  process.exit(2);
}
// The schema has keywords of its own, which strict mode would refuse.
const ajv = addFormats(new Ajv({ strict: false }));
const isValid = ajv.compile(JSON.parse(fs.readFileSync(schemaFile, 'utf8')));
for (const system of fs.readdirSync(SYSTEMS)) {
  const passes = isValid(nativeConfigOf(system));
  console.log(`${system}: ${passes ? 'valid' : ajv.errorsText(isValid.errors)}`);
  if (!passes) process.exitCode = 1;
}
