import { type DefineCommand, runProgram } from '../program.ts';

await runProgram({
  name: 'agentgen',
  description: 'Derives the files of every agent runtime from one source.',
  commands: import.meta.glob<DefineCommand>('../agentgen/*.ts', { import: 'default' }),
});
