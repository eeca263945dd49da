import { groupBy } from '../core/collections.ts';
import type { Finding } from '../core/finding.ts';
import { sha256 } from '../core/hash.ts';
import type { Project } from '../project/project.ts';

/** What identifies a finding without its position. */
export interface Fingerprint {
  file: string;
  rule: string;
  message: string;
  /** A hash of the text of its line. */
  lineHash: string;
}

/** "line 212" and "spec.md:14" in a message shift with the lines. */
const LINE_NUMBER = /(?<=\blines? |\.\w{1,5}:)\d[\d,]*/g;

export function fingerprints(project: Project, findings: readonly Finding[]): Fingerprint[] {
  return findings.map(({ file, rule, message, line }) => {
    const text = project.lines(file)[line - 1] ?? '';
    const lineHash = sha256(text.replace(/\s+/g, ' ').trim()).slice(0, 12);
    return { file, rule, message: message.replace(LINE_NUMBER, 'N'), lineHash };
  });
}

/** Best evidence first. Either alone is enough: a line gets reworded, and so does a message in a new release. */
const EVIDENCE: ((print: Fingerprint) => string)[] = [
  ({ message, lineHash }) => `${message}\0${lineHash}`,
  ({ message }) => message,
  ({ lineHash }) => lineHash,
];

/** Pairs findings one to one with known ones, so that a second occurrence of a known fault is still new. */
export function matchKnown(
  current: readonly Fingerprint[],
  known: readonly Fingerprint[],
): { isKnown: boolean[]; gone: Fingerprint[] } {
  const isKnown = current.map(() => false);
  let gone = [...known];
  for (const evidence of EVIDENCE) {
    const keyOf = (print: Fingerprint): string => `${print.file}\0${print.rule}\0${evidence(print)}`;
    const waiting = groupBy(gone, keyOf);
    for (const [index, print] of current.entries()) isKnown[index] ||= waiting.get(keyOf(print))?.pop() !== undefined;
    gone = [...waiting.values()].flat();
  }
  return { isKnown, gone };
}
