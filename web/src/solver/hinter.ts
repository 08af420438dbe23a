import type { Hinter } from "lanista/fight";
import { Lane } from "./lane.ts";

/** Finds a fight's hints in a worker. */
export function workerHinter(signal: AbortSignal): Hinter {
  let lane: Lane<"hint"> | undefined;
  signal.addEventListener("abort", () => lane?.close());
  return (game, step) =>
    new Promise((done, reject) => {
      lane?.close();
      lane = new Lane("hint", { progress: () => {}, done, failed: (reason) => reject(new Error(reason)) });
      lane.ask({ record: game.save(), step });
    });
}
