import { type DefineCommand, runProgram } from '../program.ts';

await runProgram({
  name: 'agentlint',
  description: 'Checks the Markdown that steers AI agents.',
  commands: import.meta.glob<DefineCommand>('../agentlint/*.ts', { import: 'default' }),
});
