import type { Edit } from './edit.ts';
import type { Place } from './range.ts';
import { compareText } from './text.ts';

export const SEVERITIES = ['info', 'warning', 'error'] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface RelatedPlace extends Place {
  message: string;
}

/** What a rule says about one place. */
export interface Report {
  at: Place;
  /** What is wrong, and what follows from it. */
  message: string;
  /** The mend. */
  hint: string;
  /** Lowers the rule's severity for this one finding; it never raises it. */
  severity?: Severity;
  /** The other side of a contradiction. */
  related?: RelatedPlace[];
  /** Edits to the file of `at`. Safe ones only: a fix must not change what an agent is told. */
  fix?: Edit[];
  /** Findings of a rule that share a cause are shown together in the pretty report. */
  cause?: string;
  /** The lines hold a secret or confidential text, which no report may show. */
  confidential?: boolean;
}

export interface Finding extends Place, Omit<Report, 'at'> {
  rule: string;
  severity: Severity;
}

export function lowerSeverity(a: Severity, b: Severity): Severity {
  return SEVERITIES.indexOf(a) <= SEVERITIES.indexOf(b) ? a : b;
}

export function compareFindings(a: Finding, b: Finding): number {
  return (
    compareText(a.file, b.file) ||
    a.line - b.line ||
    a.column - b.column ||
    compareText(a.rule, b.rule) ||
    compareText(a.message, b.message)
  );
}
