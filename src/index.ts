import type { CheckOptions, CheckReport, DecideOptions, Decision, Rule } from './api/types.ts';

export type * from './api/types.ts';

/** Does what `agentlint check --format json` does. Rejects where the command would exit with 2. */
export async function check(options: CheckOptions = {}): Promise<CheckReport> {
  return (await import('./api/check.ts')).check(options);
}

/** Declares a rule of your own, for the `rules` option of `check`. It infers the type of the rule's options. */
export function defineRule<Options extends object>(rule: Rule<Options>): Rule<Options> {
  return rule;
}

/** Does what `agentlint decide` does, in this process: `decide('tools.refund', { agent_id, action, args })`. */
export async function decide(policy: string, request: unknown, options: DecideOptions = {}): Promise<Decision> {
  return (await import('./api/decide.ts')).decide(policy, request, options);
}
