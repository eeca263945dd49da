/** AGENTLINT_EFFORT=50 makes the property tests that honour it run fifty times as long. */
export const EFFORT = Number(process.env.AGENTLINT_EFFORT ?? 1);

/** Options for fast-check. Another AGENTLINT_SEED gives other cases. */
export function seeded(numRuns) {
  return { seed: Number(process.env.AGENTLINT_SEED ?? 1), numRuns: numRuns * EFFORT };
}
