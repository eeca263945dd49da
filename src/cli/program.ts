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
  /** The headings of the help, each with its commands, the main ones first. The rest stand under "Other". */
  groups: Record<string, readonly string[]>;
}

/** Follows an unknown command or option, for someone who has guessed at how to start, or at which program to run. */
const FIRST_STEPS = '`agentlint check` checks a project, and `agentgen render` writes its files.';

function enterFolder(folder: string | undefined): void {
  try {
    if (folder) process.chdir(folder);
  } catch {
    throw new UserError(`There is no folder "${folder}".`);
  }
}

function pointToHelp(parent: Command, words: string): void {
  for (const command of parent.commands) {
    const line = `${words} ${command.name()}`;
    pointToHelp(command.showHelpAfterError(`  = \`${line} --help\` shows what it takes.`), line);
  }
}

export async function runProgram({ name, description, commands, groups }: ProgramDefinition): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  // By then all is written. Node would go on to free its memory piece by piece.
  process.once('beforeExit', () => process.exit());
  const program = new Command(name)
    .description(description)
    .version(VERSION)
    .option('-C, --cwd <folder>', 'run as if started in this folder')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError(`  = ${FIRST_STEPS} \`${name} --help\` lists the commands.`)
    .exitOverride()
    .hook('preAction', () => enterFolder(program.opts().cwd));
  const loaders = new Map(Object.entries(commands).map(([file, load]) => [file.replace(/^.*\/|\.ts$/g, ''), load]));
  // Loading only the command that runs keeps the others out of its start-up time.
  const [, , first = ''] = process.argv;
  const names = loaders.has(first)
    ? [first]
    : new Set([...Object.values(groups).flat(), ...loaders.keys(), 'commands']);
  loaders.set('commands', async () => (await import('./command-manifest.ts')).defineCommands);
  program.commandsGroup('Other:').helpCommand(true);
  try {
    for (const each of names) {
      const group = Object.keys(groups).find((heading) => groups[heading]?.includes(each)) ?? 'Other';
      (await loaders.get(each)?.())?.(program.command(each).helpGroup(`${group}:`));
    }
    pointToHelp(program, name);
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) printError(error);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  }
}
