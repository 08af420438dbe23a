import type { Progress } from "../progress.js";
import type { Fault } from "../types.js";

/** What a worker can be asked, by name. Inputs and outputs are plain data. */
export type Jobs = Record<string, (input: never, progress: Progress) => unknown>;
export type InputOf<All extends Jobs, Job extends keyof All> = Parameters<All[Job]>[0];
export type OutputOf<All extends Jobs, Job extends keyof All> = Awaited<ReturnType<All[Job]>>;

export interface Order {
  engine: WebAssembly.Module;
  job: string;
  input: unknown;
}

/** A `fault` is the engine's refusal, which changes nothing. After a `failure` the worker is not to be trusted. */
export type Report = { progress: number } | { output: unknown } | { fault: Fault } | { failure: string };
