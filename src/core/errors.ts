import { FILE_START, type Range } from './range.ts';

interface UserErrorDetails {
  at?: { file: string; line?: number };
  hint?: string;
}

/** A fault in the usage, the configuration or a source. It is printed without a stack trace and exits with 2. */
export class UserError extends Error {
  readonly at: UserErrorDetails['at'];
  readonly hint: string | undefined;

  constructor(
    /** The message without its place. */
    readonly reason: string,
    { at, hint }: UserErrorDetails = {},
  ) {
    super(at ? `${at.file}${at.line ? `:${at.line}` : ''}: ${reason}` : reason);
    this.at = at;
    this.hint = hint;
  }
}

export interface FileProblem {
  reason: 'unreadable' | 'too-large' | 'too-complex';
  message: string;
  range: Range;
}

/** One file cannot be analysed. The linter makes it a `file/*` finding and goes on; other commands stop. */
export class FileError extends UserError {
  readonly problem: FileProblem;

  constructor(file: string, reason: FileProblem['reason'], message: string, range: Range = FILE_START) {
    super(message, { at: { file, line: range.line } });
    this.problem = { reason, message, range };
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
