/**
 * The one worker that is never stopped. It solves the ladder of The Games ahead of need and remembers it, so that a
 * hint on a reward, or a review, comes at once.
 */
import type { Input, Job, Output, Report } from "./jobs.ts";
import type { Listener } from "./lane.ts";
import { NOT_STARTED, type Solver, spawn } from "./spawn.ts";

let worker: Solver | undefined;
/** One for each job that it has been sent and has not finished. */
const hearers: ((report: Report) => void)[] = [];

function send(job: Job, input: unknown, hear: (report: Report) => void): void {
  worker ??= spawn(
    (report) => ("progress" in report ? hearers[0] : hearers.shift())?.(report),
    () => {
      worker?.stop();
      worker = undefined;
      for (const waiting of hearers.splice(0)) waiting({ failure: NOT_STARTED });
    },
  );
  hearers.push(hear);
  worker.send(job, input);
}

/** Sets it to work on the ladder of the run in `record`, unless it has begun. A failure is told when a hint is asked for. */
export function prepareFor(record: string): void {
  if (!worker) send("prepare", record, () => {});
}

/** Asks it a question. The function that this gives stops the listening, though not the work. */
export function askResident<J extends Job>(job: J, input: Input<J>, listener: Listener<J>): () => void {
  let wanted = true;
  send(job, input, (report) => {
    if (!wanted) return;
    if ("progress" in report) listener.progress(report.progress);
    else if ("failure" in report) listener.failed(report.failure);
    else listener.done(report.output as Output<J>);
  });
  return () => {
    wanted = false;
  };
}
