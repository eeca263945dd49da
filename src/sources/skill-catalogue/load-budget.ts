import { type CountTokens, loadTokenCounter } from '../../parse/tokens.ts';
import type { SkillManifest } from './manifest-schema.ts';

/** In tokens. `normal` is the size that https://agentskills.io/specification advises for a skill's body. */
const LOAD_BUDGETS = { small: 1000, normal: 5000, large: 20_000 } as const;

export function budgetOf({ loadBudget }: SkillManifest): number {
  return typeof loadBudget === 'number' ? loadBudget : LOAD_BUDGETS[loadBudget];
}

/** The counter if the text is over the budget. It is slow to load, and a token is at least a byte. */
export async function counterIfOver(text: string, budget: number): Promise<CountTokens | undefined> {
  if (Buffer.byteLength(text) <= budget) return undefined;
  const countTokens = await loadTokenCounter();
  return countTokens(text) > budget ? countTokens : undefined;
}
