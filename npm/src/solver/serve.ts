import { init } from "../engine.js";
import { LanistaError, messageOf } from "../error.js";
import type { Jobs, Order, Report } from "./messages.js";

/** Carries out one order, and reports how it went. */
export async function obey(
  jobs: Jobs,
  { engine, job, input }: Order,
  report: (report: Report) => void,
  explain = messageOf,
): Promise<void> {
  try {
    await init(engine);
    report({ output: await jobs[job]?.(input as never, (progress) => report({ progress })) });
  } catch (error) {
    report(error instanceof LanistaError ? { fault: error.toJSON() } : { failure: explain(error) });
  }
}

/** All that a worker's script has to do. `explain` words an error that is not the engine's. */
export function serve(jobs: Jobs, explain?: (error: unknown) => string): void {
  const report = (message: Report) => postMessage(message);
  addEventListener("message", ({ data }: MessageEvent<Order>) => obey(jobs, data, report, explain));
  // A browser that cannot hand over a compiled module leaves this worker with no engine. The page hears an `error`.
  addEventListener("messageerror", () => {
    throw new Error("the engine did not reach its worker");
  });
}
