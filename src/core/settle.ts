/**
 * Returns a trigger for `task`. A burst of triggers runs it once, after `delayMs` of quiet; runs never overlap, and
 * a trigger during a run brings another. `task` must not reject.
 */
export function settled(task: () => Promise<void>, delayMs: number): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let queue = Promise.resolve();
  let isQueued = false;
  const enqueue = (): void => {
    if (isQueued) return;
    isQueued = true;
    queue = queue.then(() => {
      isQueued = false;
      return task();
    });
  };
  return () => {
    clearTimeout(timer);
    timer = setTimeout(enqueue, delayMs);
  };
}
