// The protocol's types, as the package exports them. They hold for all rules.
import type { EngineReply, RunScore, Setup } from "./generated/protocol.js";

export type * from "./generated/protocol.js";

export type DuelSetup = Omit<Exclude<Setup, { game: "numbers" }>, "game">;
export type Review = Omit<Extract<EngineReply, { type: "review" }>, "type">;

export interface BestRuns {
  /** The text to keep, and to give back next time. */
  text: string;
  /** The best first. */
  runs: (RunScore & { headline: string })[];
  /** The place from 0 of the run that was given, if it is over and among them. */
  place: number | undefined;
}
