// Writes the documents that are derived from the source. With --check, fails if one is out of date.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';

const agentlint = (...args) => execFileSync(process.execPath, ['bin/agentlint.js', ...args], { encoding: 'utf8' });

const DERIVED = {
  'docs/rules.md': () => agentlint('explain', '--all'),
  'schema/agentlint.config.schema.json': () => agentlint('schema'),
};

for (const [file, derive] of Object.entries(DERIVED)) {
  const text = derive();
  if (!process.argv.includes('--check')) {
    fs.writeFileSync(file, text);
  } else if (text !== fs.readFileSync(file, 'utf8')) {
    console.error(`${file} is out of date. Run: npm run docs`);
    process.exitCode = 1;
  }
}
