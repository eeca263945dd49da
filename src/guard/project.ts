import path from 'node:path';
import { GUARD_DEFAULTS } from '../config/guard-defaults.ts';
import type { GuardSettings } from '../config/sections/guard.ts';
import { messageOf } from '../core/errors.ts';
import { exists, readSmallFile } from '../io/hook.ts';
import { cachedByText } from '../io/hook-cache.ts';
import { ancestors, CONFIG_FILE } from '../io/root.ts';
import type { ParsedSettings } from './parse-settings.ts';

export interface GuardedProject {
  /** The nearest folder that has the memory folder; failing that, the configuration's or the one searched from. */
  root: string;
  hasMemory: boolean;
  /** The folder of the nearest configuration. */
  configRoot: string | undefined;
  settings: GuardSettings;
  /** Why the configuration cannot be used. The settings are then the defaults. */
  problem?: string;
}

/** Whoever asked to fail closed wants that most when the file that says so is broken. */
const ASKS_TO_FAIL_CLOSED = /^[^#\n]*failClosed["']? ?: *true/im;

/** Parsing takes longer than all else that the guard does, so the result is kept until the text changes. */
async function settingsIn(root: string, text: string | undefined): Promise<ParsedSettings> {
  if (text === undefined) return { problem: `${CONFIG_FILE} cannot be read.` };
  if (!text.includes('guard')) return { settings: GUARD_DEFAULTS };
  return cachedByText(root, 'guard-settings.json', text, async () =>
    (await import('./parse-settings.ts')).parseSettings(CONFIG_FILE, text),
  );
}

async function loadSettings(root: string): Promise<Pick<GuardedProject, 'settings' | 'problem'>> {
  const text = readSmallFile(path.join(root, CONFIG_FILE));
  const parsed = await settingsIn(root, text).catch((error) => ({ problem: messageOf(error) }));
  if ('settings' in parsed) return parsed;
  return { ...parsed, settings: { ...GUARD_DEFAULTS, failClosed: ASKS_TO_FAIL_CLOSED.test(text ?? '') } };
}

/** Unlike `findRoot`, this looks past `.git`: a deploy from a submodule is still the project's deploy. */
export async function findGuardedProject(start: string): Promise<GuardedProject> {
  const folders = ancestors(start);
  const configRoot = folders.find((folder) => exists(path.join(folder, CONFIG_FILE)));
  const { settings, problem } = configRoot ? await loadSettings(configRoot) : { settings: GUARD_DEFAULTS };
  const memoryRoot = folders.find((folder) => exists(path.join(folder, settings.memoryFolder)));
  return {
    root: memoryRoot ?? configRoot ?? start,
    hasMemory: memoryRoot !== undefined,
    configRoot,
    settings,
    problem,
  };
}

/** Relative to the project's root. */
export function memoryPath({ settings }: GuardedProject, file: string): string {
  return path.posix.join(settings.memoryFolder, file);
}

export function readMemoryFile(project: GuardedProject, file: string): string | undefined {
  return readSmallFile(path.join(project.root, memoryPath(project, file)));
}
