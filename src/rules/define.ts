import type { ZodType } from 'zod';
import type { OptionTypes } from '../config/option-types.ts';
import type { Drift } from '../core/drift.ts';
import type { Report, Severity } from '../core/finding.ts';
import type { History, Revision } from '../core/history.ts';
import type { Project } from '../project/project.ts';
import type { Suppression } from '../project/suppression.reader.ts';
import type { RuntimeId } from '../runtimes/define.ts';

/** A suppression comment that silenced nothing, for at least one of the rules it names. */
export interface IdleSuppression {
  file: string;
  suppression: Suppression;
  unused: string[];
  /** A directive or rule that does not exist. */
  unknown?: { name: string; hint: string };
}

/** What a rule may ask for besides the project's files. The engine has one provider for each. */
export interface Inputs {
  /** How generated output differs from its sources. */
  drift: readonly Drift[];
  /** The project at the revision that `--since` names. */
  since: Revision & { project: Project };
  history: History;
  /** Known once every other rule has run. */
  idleSuppressions: readonly IdleSuppression[];
}

export type InputName = keyof Inputs;

export type RuleContext<Options, Needs extends InputName = never, Uses extends InputName = never> = {
  project: Project;
  options: Options;
} & Pick<Inputs, Needs> &
  Partial<Pick<Inputs, Uses>>;

/** The default export of `rules/FAMILY/NAME.ts`. Its cases are in `fixtures/rules/FAMILY/NAME.yaml`. */
export interface Rule<Options = unknown, Needs extends InputName = InputName, Uses extends InputName = InputName> {
  id: string;
  severity: Severity;
  /** A matter of taste: off unless the `strict` preset or the configuration asks for it. */
  strict?: boolean;
  /** The inputs without which it is skipped. */
  needs?: readonly Needs[];
  /** The inputs that only improve its findings. */
  uses?: readonly Uses[];
  /** Its findings are `confidential`. It runs even when `--rule` leaves it out, so that no code frame shows them. */
  findsSecrets?: boolean;
  /** Some of its findings carry a fix. */
  fixable?: boolean;
  /** One sentence: what it reports. */
  summary: string;
  /** Markdown: why that matters, and what the rule leaves alone. */
  explanation: string;
  /** The clients that the conformance test has seen do what the rule says. Without it, the rule rests on `links`. */
  seenIn?: readonly RuntimeId[];
  /** The vendor pages that it relies on. */
  links?: readonly string[];
  /** Gives a `z.strictObject` with a default and a description for every key. */
  options?(z: OptionTypes): ZodType<Options>;
  check(context: RuleContext<Options, Needs, Uses>): Iterable<Report> | Promise<Iterable<Report>>;
}

export function defineRule<Options, Needs extends InputName = never, Uses extends InputName = never>(
  rule: Rule<Options, Needs, Uses>,
): Rule<Options, Needs, Uses> {
  return rule;
}
