import type { Command } from 'commander';
import { overrideGate } from '../../guard/override.ts';
import { stdoutPalette } from '../output.ts';

export default function override(command: Command): void {
  command
    .summary('run a command that the deploy gate blocks')
    .description('Shows why a command is blocked, asks once at the terminal, records an ADR, then runs the command.')
    .argument('<command>', 'the blocked command line, in quotes')
    .action(async (line: string) => {
      process.exitCode = await overrideGate(line, process.cwd(), stdoutPalette());
    });
}
