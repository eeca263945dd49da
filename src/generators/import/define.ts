import type { Project } from '../../artifacts/project.ts';

/** A hand-written runtime prompt, which becomes a section of its agent spec. */
export interface FoundPrompt {
  kind: 'prompt';
  original: string;
  /** The agent spec. */
  source: string;
  /** From the spec's text as saved ('' if there is none yet) to its new text. Revisions of one spec are chained. */
  revise(raw: string): string;
  /** What the user must know or do, one sentence each. */
  notes: string[];
}

/** A file that stays as it is. */
export interface Skipped {
  kind: 'skipped';
  original: string;
  reason: string;
}

export type Found = FoundPrompt | Skipped;

export interface ImportContext {
  project: Project;
  /** The file is our own output, or was imported before and has not changed since. */
  isOurs(path: string): boolean;
}

/** The default export of `origins/NAME.ts`. It only reads; the plan records originals and writes sources. */
export interface Importer {
  /** As `--from` names it. */
  id: string;
  find(context: ImportContext): Iterable<Found>;
}

export function defineImporter(importer: Importer): Importer {
  return importer;
}
