import type { Foresight, Step } from "lanista/internal/rehearsal";
import { Lane } from "../../solver/lane.ts";
import type { Playable } from "./compiling.ts";

/** Goes through the story in a worker just ahead of the author, so that `odds_of` and the like never hold up the page. */
export function scout(signal: AbortSignal) {
  const foresight: Foresight = new Map();
  /** The rules, cast and seed for which it holds. */
  let setting = "";
  let settle: (isReady: boolean) => void = () => {};
  const lane = new Lane("foresee", {
    progress: () => {},
    done(found) {
      for (const [call, reply] of found) foresight.set(call, reply);
      settle(true);
    },
    // The player will solve for itself, and show any fault.
    failed: () => settle(true),
  });
  signal.addEventListener("abort", () => lane.close());

  /** Gives `true` once `foresight` has all that these steps need, or `false` if it is overtaken first. */
  function solve({ ink, rules, roster }: Playable, seed: number, steps: Step[]): Promise<boolean> {
    settle(false);
    const next = JSON.stringify([rules, roster, seed]);
    if (next !== setting) foresight.clear();
    setting = next;
    lane.ask({ files: { ink, rules, roster, markup: true }, seed, steps, foresight });
    return new Promise((resolve) => {
      settle = resolve;
    });
  }

  function cancel(): void {
    settle(false);
    lane.cancel();
  }
  return { foresight, solve, cancel };
}
