#!/usr/bin/env node
// The guard runs before every tool call of an agent, so it has a small entry point of its own.
if (process.argv[2] === 'guard') {
  require('node:module').enableCompileCache?.();
  require('../dist/lib/guard.cjs');
} else require('./load.js').run('agentlint.cjs');
