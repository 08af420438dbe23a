/**
 * The one worker that is never stopped. It solves the ladder of The Games ahead of need and remembers it, so that a
 * hint on a reward, or a review, comes at once.
 */
import { Solver } from "lanista/internal";
import type { Input, Job, jobs } from "./jobs.ts";
import { type Listener, listen } from "./lane.ts";

const solver = new Solver<typeof jobs>();
let hasBegun = false;

/** Sets it to work on the ladder of the run in `record`, unless it has begun. A failure is told when a hint is asked for. */
export function prepareFor(record: string): void {
  if (hasBegun) return;
  hasBegun = true;
  solver.ask("prepare", record).catch(() => {
    hasBegun = false;
  });
}

/** Asks it a question. The function that this gives stops the listening, though not the work. */
export function askResident<J extends Job>(job: J, input: Input<J>, listener: Listener<J>): () => void {
  const wanted = new AbortController();
  listen(listener, wanted.signal, (progress) => solver.ask(job, input, { progress }));
  return () => wanted.abort();
}
