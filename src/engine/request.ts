import type { Worker } from 'node:worker_threads';
import type { Finding } from '../core/finding.ts';
import type { Workspace } from '../core/workspace.ts';
import { DiskWorkspace } from '../io/disk-workspace.ts';
import { stagedWorkspace } from '../io/git-workspace.ts';
import type { Fingerprint } from '../lint/fingerprint.ts';
import type { SkippedRules } from '../lint/inputs.ts';
import type { Rule } from '../rules/define.ts';
import type { Stamps } from './inputs.ts';

export interface CheckRequest {
  root: string;
  /** Root-relative files and folders to report on; everything if empty. */
  paths: readonly string[];
  /** Rule ids or families; all rules if empty. */
  only: readonly string[];
  preset?: 'recommended' | 'strict';
  staged?: boolean;
  since?: string;
  baseline: boolean;
  cache: boolean;
  extraRules?: readonly Rule[];
  /** What `readHead` gives, if git has been asked already. */
  head?: Promise<string>;
  /** A thread that is ready to help with parsing. */
  thread?: Worker;
  /** Called while files are parsed. */
  onProgress?: (done: number, total: number) => void;
}

/** What a check learns about the whole project, before paths narrow it. Plain JSON, because it is cached. */
export interface Analysis {
  findings: Finding[];
  /** The file of each finding that the baseline accepts. */
  baselined: string[];
  /** Entries of the baseline that no longer occur. */
  mended: Fingerprint[];
  kinds: { id: string; label: readonly [string, string]; files: string[] }[];
  /** Files that could not be analysed. */
  skipped: string[];
  skippedRules: SkippedRules[];
  stamps: Stamps;
}

export function workspaceFor({ root, staged }: CheckRequest): Workspace {
  const disk = new DiskWorkspace(root);
  return staged ? stagedWorkspace(disk) : disk;
}

export function isInScope({ paths }: CheckRequest, file: string): boolean {
  return paths.length === 0 || paths.some((path) => path === '' || file === path || file.startsWith(`${path}/`));
}
