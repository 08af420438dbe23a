/** Told the share of a long question that is done, from 0 to 1. Throw from it to cancel the question. */
export type Progress = (share: number) => void;

let listener: Progress | undefined;
let thrown: { error: unknown } | undefined;

/** Called from inside the WebAssembly, which an exception must not cross. Says whether to go on. */
export function report(share: number): boolean {
  try {
    if (!thrown) listener?.(share);
  } catch (error) {
    thrown = { error };
  }
  return !thrown;
}

/** Does `work`, and then throws whatever `progress` threw meanwhile. */
export function reporting<T>(progress: Progress | undefined, work: () => T): T {
  listener = progress;
  try {
    const result = work();
    if (thrown) throw thrown.error;
    return result;
  } finally {
    listener = thrown = undefined;
  }
}
