// The protocol's types, as the package exports them. They hold for all rules.
import type { EngineReply, RunScore } from "./generated/protocol.js";

export type * from "./generated/protocol.js";
// A `Told` is an event with its `text`. The generator has no name of its own for the event.
export type { Told1 as Event } from "./generated/protocol.js";

export type BalanceTable = Omit<Extract<EngineReply, { type: "balance" }>, "type" | "report">;
export type Sweep = Omit<Extract<EngineReply, { type: "sweep" }>, "type" | "report">;

export type Review = Omit<Extract<EngineReply, { type: "review" }>, "type">;

export type Days = Omit<Extract<EngineReply, { type: "days" }>, "type">;

export interface BestRuns {
  /** The text to keep, and to give back next time. */
  text: string;
  /** The best first. */
  runs: (RunScore & { headline: string; last_bout: string })[];
  /** How they are sorted, in a sentence. */
  order: string;
  /** The place from 0 of the run that was given, if it is over and among them. */
  place: number | undefined;
}
