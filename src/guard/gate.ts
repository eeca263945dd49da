import { listed, normalise } from '../core/text.ts';
import { findDeploy } from './deploy/patterns.ts';
import { currentPhase, isPhase } from './phase.ts';
import { type GuardedProject, memoryPath, readMemoryFile } from './project.ts';
import type { CommandLine } from './shell/command-line.ts';

/** `closed` and `night-shift` give the reason for a block; `unsure` says why a line passes unjudged. */
type Gate = { state: 'open' } | { state: 'closed' | 'night-shift' | 'unsure'; reason: string };

const OPEN: Gate = { state: 'open' };

function isNightShift(project: GuardedProject): boolean {
  const { nightShiftFile } = project.settings;
  try {
    return (
      nightShiftFile !== false && JSON.parse(normalise(readMemoryFile(project, nightShiftFile) ?? '')).active === true
    );
  } catch {
    return false;
  }
}

/** The one decision behind both `guard` and `override`. */
export function gateFor(line: CommandLine, project: GuardedProject): Gate {
  const { settings, hasMemory, problem } = project;
  const close = (reason: string): Gate => ({ state: isNightShift(project) ? 'night-shift' : 'closed', reason });
  const doubt = (reason: string): Gate =>
    settings.failClosed ? close(`${reason}, and guard.failClosed is on.`) : { state: 'unsure', reason: `${reason}.` };
  if (problem && settings.failClosed) return doubt('The configuration cannot be used');
  if (!hasMemory && !settings.failClosed) return OPEN;

  const deploy = findDeploy(line.commands, settings);
  if (!deploy && !line.problem) return OPEN;
  const phase = currentPhase(readMemoryFile(project, settings.stateFile) ?? '');
  if (phase && settings.deployPhases.some((name) => isPhase(phase, name))) return OPEN;
  if (!deploy) return doubt(`The command could not be read in full, because ${line.problem}`);

  const stateFile = memoryPath(project, settings.stateFile);
  const match = `It matches the deploy pattern "${deploy}"`;
  if (!phase) return doubt(`${match}, but no phase can be read under "## Current Phase" in ${stateFile}`);
  return close(
    `${match}. The phase in ${stateFile} is "${phase}"; deploys wait for ${listed(settings.deployPhases, 'or')}.`,
  );
}
