import { Command, CommanderError } from 'commander';
import { UserError } from '../core/errors.ts';
import { printError } from './errors.ts';

/** The default export of a command's file: it describes the command that is named after the file. */
export type DefineCommand = (command: Command) => void;

interface ProgramDefinition {
  name: string;
  description: string;
  /** By file path. */
  commands: Record<string, () => Promise<DefineCommand>>;
}

function enterFolder(folder: string | undefined): void {
  try {
    if (folder) process.chdir(folder);
  } catch {
    throw new UserError(`There is no folder "${folder}".`);
  }
}

export async function runProgram({ name, description, commands }: ProgramDefinition): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  const program = new Command(name)
    .description(description)
    .version(VERSION)
    .option('-C, --cwd <folder>', 'run as if started in this folder')
    .configureHelp({ showGlobalOptions: true })
    .exitOverride()
    .hook('preAction', () => enterFolder(program.opts().cwd));
  const all = Object.entries(commands).map(([file, load]) => ({ name: file.replace(/^.*\/|\.ts$/g, ''), load }));
  // Loading only the command that runs keeps the others out of its start-up time.
  const named = all.filter((command) => command.name === process.argv[2]);
  try {
    for (const command of named.length > 0 ? named : all) (await command.load())(program.command(command.name));
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) printError(error);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  }
}
