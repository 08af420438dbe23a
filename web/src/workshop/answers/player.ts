import type { CheckedRules } from "lanista";
import { field, offer, options } from "../../shell/controls.ts";
import { h } from "../../shell/dom.ts";

const SLIPS = [5, 10, 15, 25, 50];

/** How you play: your best, by a habit or with one move, and how often you slip from that. */
export function playerChoice() {
  const tactic = h("select");
  const often = SLIPS.map((points) => [String(points / 100), `${points}% of turns`] as const);
  const slips = h("select", {}, options([["0", "Never"], ...often]));

  function choose({ opponents, moves }: CheckedRules) {
    const habits = opponents.filter((name) => !["perfect", "random"].includes(name));
    offer(tactic, [
      ["best", "Your best"],
      ["random", "At random"],
      ...habits.map((name) => [name, `Habit: ${name}`] as const),
      ...moves.filter((name) => !habits.includes(name)).map((name) => [name, `Always ${name}`] as const),
    ]);
    return chosen();
  }
  const chosen = () => ({ tactic: tactic.value || "best", slips: Number(slips.value) });
  return { fields: [field("How you play", tactic), field("You slip", slips)], choose, chosen };
}

export type PlayerChoice = ReturnType<typeof playerChoice>;
