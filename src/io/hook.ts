import fs from 'node:fs';

/** Larger files are not memory files or configuration, and reading them would hold up every tool call. */
const MAX_BYTES = 8 * 2 ** 20;

/** The descriptors are used directly, because setting up Node's streams is too slow for a hook. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF' || code === 'EPIPE') return 0;
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

export function readStandardInput(): string {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(2 ** 16);
    const size = whenReady(() => fs.readSync(0, chunk));
    if (size === 0) return Buffer.concat(chunks).toString();
    chunks.push(chunk.subarray(0, size));
  }
}

export function writeTo(descriptor: 1 | 2, text: string): void {
  let rest = Buffer.from(text);
  while (rest.length > 0) rest = rest.subarray(whenReady(() => fs.writeSync(descriptor, rest)) || rest.length);
}

export function exists(absolute: string): boolean {
  return fs.existsSync(absolute);
}

/** Undefined for anything but a readable regular file of a sensible size. */
export function readSmallFile(absolute: string): string | undefined {
  try {
    const stats = fs.statSync(absolute);
    return stats.isFile() && stats.size <= MAX_BYTES ? fs.readFileSync(absolute, 'utf8') : undefined;
  } catch {
    return undefined;
  }
}
