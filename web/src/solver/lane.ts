import { type Fault, LanistaError } from "lanista";
import { Solver } from "lanista/internal";
import { explain } from "../shell/explain.ts";
import type { Input, Job, jobs, Output } from "./jobs.ts";

export interface Listener<J extends Job> {
  progress(share: number): void;
  done(output: Output<J>): void;
  /** `fault` is there if the engine refused, and may say at which line. */
  failed(reason: string, fault?: Fault): void;
}

/** One worker for one kind of job, where only the latest question matters. */
export class Lane<J extends Job> {
  readonly #solver = new Solver<typeof jobs>();
  readonly #job: J;
  readonly #listener: Listener<J>;
  #latest = new AbortController();

  constructor(job: J, listener: Listener<J>) {
    this.#job = job;
    this.#listener = listener;
  }

  ask(input: Input<J>): void {
    this.cancel();
    const { signal } = this.#latest;
    const listener = this.#listener;
    this.#solver.ask(this.#job, input, { signal, progress: (share) => listener.progress(share) }).then(
      (output) => signal.aborted || listener.done(output),
      (error: unknown) =>
        signal.aborted || listener.failed(explain(error), error instanceof LanistaError ? error.toJSON() : undefined),
    );
  }

  /** Drops the job in hand, if there is one. */
  cancel(): void {
    this.#latest.abort();
    this.#latest = new AbortController();
  }

  close(): void {
    this.cancel();
    this.#solver.close();
  }
}
