import type { Input, Job, Output, Report } from "./jobs.ts";
import { NOT_STARTED, type Solver, spawn } from "./spawn.ts";

/** How long an outdated job may run on. Finishing a short one is quicker than starting another worker. */
const GRACE_MS = 300;

export interface Listener<J extends Job> {
  progress(share: number): void;
  done(output: Output<J>): void;
  failed(reason: string): void;
}

/** One worker for one kind of job, where only the latest question matters. */
export class Lane<J extends Job> {
  #worker: Solver | undefined;
  #busy = false;
  #waiting: { input: Input<J> } | undefined;
  #grace: ReturnType<typeof setTimeout> | undefined;
  readonly #job: J;
  readonly #listener: Listener<J>;

  constructor(job: J, listener: Listener<J>) {
    this.#job = job;
    this.#listener = listener;
  }

  ask(input: Input<J>): void {
    this.#waiting = { input };
    if (!this.#busy) this.#startNext();
    else
      this.#grace ??= setTimeout(() => {
        this.#stopWorker();
        this.#startNext();
      }, GRACE_MS);
  }

  /** Drops the job in hand, if there is one. */
  cancel(): void {
    if (this.#busy) this.close();
  }

  close(): void {
    this.#waiting = undefined;
    this.#stopWorker();
  }

  #stopWorker(): void {
    this.#worker?.stop();
    this.#worker = undefined;
    this.#rest();
  }

  #rest(): void {
    clearTimeout(this.#grace);
    this.#grace = undefined;
    this.#busy = false;
  }

  #startNext(): void {
    if (!this.#waiting) return;
    const { input } = this.#waiting;
    this.#waiting = undefined;
    this.#busy = true;
    this.#worker ??= spawn(
      (report) => this.#hear(report),
      () => {
        this.close();
        this.#listener.failed(NOT_STARTED);
      },
    );
    this.#worker.send(this.#job, input);
  }

  #hear(report: Report): void {
    if (!("progress" in report)) this.#rest();
    if (this.#waiting) {
      if (!this.#busy) this.#startNext();
    } else if ("progress" in report) this.#listener.progress(report.progress);
    else if ("failure" in report) this.#listener.failed(report.failure);
    else this.#listener.done(report.output as Output<J>);
  }
}
