import type { Drift, OutputDrift } from '../../../core/drift.ts';
import { count } from '../../../core/text.ts';

export function inState(drift: readonly Drift[], state: OutputDrift['state']): OutputDrift[] {
  return drift.filter((each): each is OutputDrift => each.state === state);
}

export function sourcesOf({ sources }: OutputDrift): string {
  const [first = 'its sources', ...others] = sources;
  return others.length > 0 ? `${first} and ${count(others.length, 'other source')}` : first;
}
