import { normalise } from '../core/text.ts';

const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const FENCE = /^ {0,3}(```|~~~)/;
const HEADING = /^ {0,3}#{1,6}\s/;
/** Once `plain`: "Current Phase", "2. Current phase: Operation". */
const PHASE_HEADING = /^[^\p{L}]*current\sphase\s?(?:[:\p{Pd}](.*))?$/iu;
const MAX_LENGTH = 80;

const plain = (line: string): string =>
  line
    .replace(/[*_`#]/g, '')
    .replace(/\s+/g, ' ')
    .trim();

/** Drops a bullet, an emoji and a label: "- 🚧 Phase: Construction" is "Construction". */
const phaseIn = (text: string): string =>
  plain(text)
    .replace(/^[^\p{L}\p{N}]*((current )?phase ?: ?[^\p{L}\p{N}]*)?/iu, '')
    .slice(0, MAX_LENGTH);

/** The first words under "## Current Phase". Read line by line, because the guard cannot afford a Markdown parser. */
export function currentPhase(state: string): string | undefined {
  let inFence = false;
  let inSection = false;
  for (const line of normalise(state).replace(COMMENT, '').split('\n')) {
    if (FENCE.test(line)) inFence = !inFence;
    else if (inSection) {
      if (HEADING.test(line)) return undefined;
      if (phaseIn(line)) return phaseIn(line);
    } else if (!inFence && HEADING.test(line)) {
      const heading = PHASE_HEADING.exec(plain(line));
      if (heading?.[1] && phaseIn(heading[1])) return phaseIn(heading[1]);
      inSection = heading !== null;
    }
  }
  return undefined;
}

/** "Operation (Ship)" is in the phase Operation; "Operational review" is not. */
export function isPhase(phase: string, name: string): boolean {
  const [actual, wanted] = [phase.toLowerCase(), phaseIn(name).toLowerCase()];
  return actual.startsWith(wanted) && !/^-?[\p{L}\p{N}]/u.test(actual.slice(wanted.length));
}
