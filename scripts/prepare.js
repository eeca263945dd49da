// pre-commit installs a hook with `npm install -g git+…`, where `prepare` runs without the dev dependencies.
import { execSync } from 'node:child_process';
import fs from 'node:fs';

if (!fs.existsSync('node_modules/esbuild')) {
  execSync('npm ci --global=false --include=dev --ignore-scripts', { stdio: ['ignore', 2, 2] });
}
await import('./build.js');
