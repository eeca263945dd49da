import { isUtf8 } from 'node:buffer';
import { sha256 } from '../core/hash.ts';
import { normalise } from '../core/text.ts';

/** What is compared and hashed: text without a BOM and with `\n` line endings, or bytes that are no text. */
export type Content = string | Uint8Array;

const decoder = new TextDecoder();

export function contentOf(saved: string | Uint8Array): Content {
  if (typeof saved === 'string') return normalise(saved);
  return isUtf8(saved) && !saved.includes(0) ? normalise(decoder.decode(saved)) : saved;
}

export function isSame(a: Content, b: Content): boolean {
  return typeof a === 'string' || typeof b === 'string' ? a === b : Buffer.compare(a, b) === 0;
}

/** 128 bits: enough to rule out an accident, and half the noise in a diff of the record. */
export function hashOf(content: Content): string {
  return sha256(content).slice(0, 32);
}
