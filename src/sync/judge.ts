import { type Content, hashOf, isSame } from './content.ts';
import { fingerprintOf } from './fingerprint.ts';
import type { Address, Claim } from './record.ts';

/**
 * How an output stands:
 * - `current`: it is what the sources give, formatting aside.
 * - `missing`, `stale`, `orphan`: it is to be created, updated or removed, and nothing is lost by that.
 * - `edited`: it is recorded, and someone has changed it.
 * - `foreign`: something that we never wrote is in its place.
 */
export type State = 'current' | 'missing' | 'stale' | 'orphan' | 'edited' | 'foreign';
export type Action = 'none' | 'create' | 'update' | 'remove' | 'conflict';

export interface Verdict {
  state: State;
  action: Action;
  /** The action would remove bytes that we did not write, so the file is copied first. */
  backup?: boolean;
}

export interface Evidence {
  address: Address;
  wanted?: Content;
  actual?: Content;
  claims: readonly Claim[];
  hasComments?: boolean;
  /** It is its source byte for byte, so a formatter changes both alike. */
  isCopy?: boolean;
}

/** Data is compared as data, so it has no formatting to see through. */
export function fingerprintAt({ path, block, key }: Address, content: Content): string {
  return key ? hashOf(content) : fingerprintOf(block === undefined ? path : '.md', content);
}

export function judge({ address, wanted, actual, claims, hasComments, isCopy }: Evidence, force: boolean): Verdict {
  if (actual === undefined)
    return wanted === undefined ? { state: 'current', action: 'none' } : { state: 'missing', action: 'create' };
  if (wanted !== undefined && isSame(wanted, actual)) return { state: 'current', action: 'none' };

  const [hash, fingerprint] = [hashOf(actual), fingerprintAt(address, actual)];
  const backup = hasComments || !claims.some((claim) => claim.hash === hash && !claim.imported);
  // The fingerprint of a script is too coarse for its source: one pair of parentheses more is a change.
  if (isCopy && !backup && !address.path.endsWith('.md')) return { state: 'stale', action: 'update' };
  if (wanted !== undefined && fingerprintAt(address, wanted) === fingerprint) {
    // A formatter's work stays until the source changes, or the two would undo each other on every commit.
    const isSettled = claims.length === 0 || (!force && claims.some((claim) => claim.hash === hashOf(wanted)));
    return isSettled ? { state: 'current', action: 'none' } : { state: 'current', action: 'update', backup };
  }

  if (claims.length === 0) return { state: 'foreign', action: 'conflict' };
  const action = wanted === undefined ? 'remove' : 'update';
  if (claims.some((claim) => claim.hash === hash || claim.fingerprint === fingerprint))
    return { state: wanted === undefined ? 'orphan' : 'stale', action, backup };
  return force ? { state: 'edited', action, backup: true } : { state: 'edited', action: 'conflict' };
}
