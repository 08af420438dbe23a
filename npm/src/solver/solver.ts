import { init } from "../engine.js";
import { LanistaError, messageOf } from "../error.js";
import type { Progress } from "../progress.js";
import type { jobs } from "./jobs.js";
import type { InputOf, Jobs, OutputOf, Report } from "./messages.js";
import { startThread, type Thread } from "./thread.js";

/** How long a cancelled job may run on. To finish a short one is quicker than to start another worker. */
const GRACE_MS = 300;

export interface Asking {
  /** Cancels the job, whose promise then rejects with the signal's reason. */
  signal?: AbortSignal;
  progress?: Progress;
}

interface Task {
  job: string;
  input: unknown;
  progress: Progress | undefined;
  resolve(output: never): void;
  reject(error: unknown): void;
}

/**
 * One worker, which does its jobs in order and keeps what it has solved. It starts when it is first needed. The engine
 * hears no message while it solves, so a job is cancelled by ending the worker, and the next job starts another.
 */
export class Solver<All extends Jobs = typeof jobs> {
  #thread: Thread | undefined;
  /** The first is under way. */
  readonly #tasks: Task[] = [];
  #grace: ReturnType<typeof setTimeout> | undefined;

  ask<Job extends keyof All & string>(job: Job, input: InputOf<All, Job>, { signal, progress }: Asking = {}) {
    const settled = new AbortController();
    return new Promise<OutputOf<All, Job>>((resolve, reject) => {
      signal?.throwIfAborted();
      const task = { job, input, progress, resolve, reject };
      signal?.addEventListener("abort", () => this.#cancel(task, signal.reason), { signal: settled.signal });
      if (this.#tasks.push(task) === 1) void this.#begin();
    }).finally(() => settled.abort());
  }

  /** Cancels every job, and frees the worker's memory. */
  close(): void {
    clearTimeout(this.#grace);
    this.#stop();
    for (const task of this.#tasks.splice(0)) task.reject(new DOMException("The solver was closed.", "AbortError"));
  }

  async #begin(): Promise<void> {
    const [task] = this.#tasks;
    if (!task) return;
    try {
      const engine = await init();
      if (task !== this.#tasks[0]) return;
      this.#thread ??= startThread((report) => this.#hear(report));
      this.#thread.send({ engine, job: task.job, input: task.input });
    } catch (error) {
      this.#hear({ failure: messageOf(error) });
    }
  }

  #hear(report: Report): void {
    const [task] = this.#tasks;
    if ("progress" in report) {
      task?.progress?.(report.progress);
      return;
    }
    if ("output" in report) task?.resolve(report.output as never);
    else if ("fault" in report) task?.reject(new LanistaError(report.fault));
    else {
      task?.reject(new Error(report.failure));
      this.#stop();
    }
    this.#next();
  }

  #cancel(task: Task, reason: unknown): void {
    const place = this.#tasks.indexOf(task);
    task.progress = undefined;
    task.reject(reason);
    if (place > 0) this.#tasks.splice(place, 1);
    if (place !== 0) return;
    this.#grace = setTimeout(() => {
      this.#stop();
      this.#next();
    }, GRACE_MS);
  }

  #next(): void {
    clearTimeout(this.#grace);
    this.#tasks.shift();
    void this.#begin();
  }

  #stop(): void {
    this.#thread?.stop();
    this.#thread = undefined;
  }
}
