import { UserError } from '../core/errors.ts';
import { printable } from '../core/text.ts';
import { DiskWorkspace } from '../io/disk-workspace.ts';
import { git } from '../io/git.ts';
import { withLock } from '../io/lock.ts';
import { relativeTo } from '../io/root.ts';
import { ask, isAtTerminal, runInShell } from '../io/terminal.ts';
import { writeProjectFile } from '../io/write.ts';
import type { Palette } from '../report/palette.ts';
import { gateFor } from './gate.ts';
import { type Override, withOverride } from './override-record.ts';
import { findGuardedProject, memoryPath } from './project.ts';
import { readCommandLine } from './shell/command-line.ts';

const REFUSED = 1;

const say = (text: string): void => void process.stderr.write(`${text}\n`);

function record(root: string, file: string, override: Override): Promise<string> {
  return withLock(root, () => {
    const { id, text } = withOverride(new DiskWorkspace(root).read(file) ?? '', override);
    writeProjectFile(root, file, text);
    return id;
  });
}

/** Asks, records, then runs: a command whose record cannot be written does not run. Gives the exit status. */
export async function overrideGate(command: string, cwd: string, colours: Palette): Promise<number> {
  const project = await findGuardedProject(cwd);
  const { root, settings, problem } = project;
  if (problem) throw new UserError(problem);
  const gate = gateFor(readCommandLine(command, cwd), project);
  if (gate.state !== 'closed') {
    const hint = gate.state === 'night-shift' ? 'The night shift is active, so deploys pass.' : 'Run it as it is.';
    throw new UserError('The deploy gate does not block this command here, so there is nothing to override.', { hint });
  }
  if (!isAtTerminal()) {
    throw new UserError('An override must be confirmed at a terminal. Nothing was run or recorded.', {
      hint: 'No flag or pipe can confirm it. If you are an agent, ask the user to run this command.',
    });
  }
  const file = memoryPath(project, settings.decisionsFile);
  say(`The deploy gate blocks this command:\n\n${colours.red(printable(command).replace(/^/gm, '  '))}\n`);
  say(printable(`${gate.reason}\nAn override is recorded in ${file}.\n`));
  if (!/^y(es)?$/i.test((await ask('Run it anyway? [y/N] ')).trim())) {
    say('Nothing was run or recorded.');
    return REFUSED;
  }
  const id = await record(root, file, {
    command,
    reason: gate.reason,
    folder: relativeTo(root, cwd) ?? '',
    confirmedBy: git(root, ['config', 'user.name'])?.trim(),
    time: new Date(),
  });
  say(`Recorded as ${id}.`);
  return runInShell(command);
}
