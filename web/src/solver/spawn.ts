import { prepareEngine } from "./engine.ts";
import type { Job, Order, Report } from "./jobs.ts";

export const NOT_STARTED = "The solver could not be started. Check your connection, and try again.";

export interface Solver {
  send(job: Job, input: unknown): void;
  /** Nothing more is heard from it. */
  stop(): void;
}

/** A worker that does its jobs in the order in which they are sent. */
export function spawn(hear: (report: Report) => void, broken: () => void): Solver {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const running = new AbortController();
  worker.addEventListener("message", ({ data }: MessageEvent<Report>) => hear(data), { signal: running.signal });
  worker.addEventListener("error", broken, { signal: running.signal });
  return {
    send: (job, input) =>
      void prepareEngine().then((engine) => worker.postMessage({ engine, job, input } satisfies Order)),
    stop() {
      running.abort();
      worker.terminate();
    },
  };
}
