#!/usr/bin/env node
process.getBuiltinModule('node:module').enableCompileCache?.();
// The guard runs before every tool call of an agent, so it has a small entry point of its own.
await import(process.argv[2] === 'guard' ? '../dist/guard.js' : '../dist/agentlint.js');
