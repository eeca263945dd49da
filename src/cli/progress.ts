const QUIET_MS = 1000;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\u001B[K';

export interface Progress {
  update(done: number, total: number): void;
  clear(): void;
}

/** A counter on stderr that appears only on a terminal, and only once a run has taken a second. */
export function progress(label: string): Progress {
  let nextDraw =
    process.stderr.isTTY && process.env.TERM !== 'dumb' ? performance.now() + QUIET_MS : Number.POSITIVE_INFINITY;
  let drawn = false;
  return {
    update(done, total) {
      if (performance.now() < nextDraw) return;
      process.stderr.write(`${CLEAR_LINE}${label} ${done}/${total}`);
      nextDraw = performance.now() + REDRAW_MS;
      drawn = true;
    },
    clear() {
      if (drawn) process.stderr.write(CLEAR_LINE);
    },
  };
}
