import type { Place } from './range.ts';

/** A difference between generated output and its sources, as the `generated/*` rules receive it. */
export interface Drift {
  state: 'edited' | 'stale' | 'missing' | 'orphan';
  at: Place;
  target: string;
}
