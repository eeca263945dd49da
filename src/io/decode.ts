import { FileError } from '../core/errors.ts';
import { count } from '../core/text.ts';

const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

export function checkSize(file: string, size: number, limit: number): void {
  if (size <= limit) return;
  throw new FileError(file, 'too-large', `The file has ${count(size, 'byte')}; the limit is ${limit / 2 ** 20} MiB.`);
}

/** Refuses anything but UTF-8: writing a lossy reading back would destroy the user's bytes. */
export function decode(file: string, bytes: Uint8Array): string {
  try {
    if (!bytes.includes(0)) return decoder.decode(bytes);
  } catch {
    // Reported below.
  }
  throw new FileError(file, 'unreadable', 'The file is not UTF-8 text.');
}
