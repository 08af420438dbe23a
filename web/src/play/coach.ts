import type { HintStep } from "lanista";
import { commandKey } from "lanista/internal";
import type { Sitting } from "../games/sitting.ts";
import { safePicture } from "../learn/safe-picture.ts";
import { turnTable } from "../learn/turn-table.ts";
import { button, fill, h, note, panel, spread, stack } from "../shell/dom.ts";
import { go } from "../shell/router.ts";
import { answer } from "../solver/answer.ts";

const STEPS: readonly (readonly [HintStep, string])[] = [
  ["nudge", "Hint"],
  ["move", "Show the move"],
  ["values", "Show every value"],
];

export const reviewButton = (sitting: Sitting, style?: string) =>
  button("Review", () => go(`#/review/game/${sitting.id}`), style);

/** The stepped hints. The last step's picture needs width, so it is returned apart from the panel. */
export function coach(sitting: Sitting, signal: AbortSignal) {
  const { game } = sitting;
  const [picture, invitation] = [stack(), note()];
  const hint = answer("hint", signal, ({ text, step, analysis, table }) => {
    const { view } = game;
    const last = step === "values";
    if (last && view.game === "numbers") {
      const lines = table.map((line) => h("p", {}, line));
      fill(picture, panel("Every value", lines, safePicture(view.safe, BigInt(view.goal))));
    } else if (last && view.game === "gladiators" && analysis) {
      fill(picture, panel("Every value", turnTable(analysis, view.duel)));
    }
    picture.scrollIntoView({ block: "nearest" });
    return h("p", {}, text);
  });
  hint.element.ariaLive = "polite";

  let asked = 0;
  const ask = button("", () => {
    const step = STEPS[asked]?.[0];
    if (!step || ask.hidden) return;
    hint.ask({ record: game.save(), step });
    label(asked + 1);
  });
  const label = (steps: number) => {
    asked = steps;
    ask.textContent = STEPS[asked]?.[1] ?? "That is all";
    ask.ariaDisabled = STEPS[asked] ? null : "true";
  };
  const onKey = (event: KeyboardEvent) => commandKey(event) === "?" && ask.click();
  addEventListener("keydown", onKey, { signal });

  const review = reviewButton(sitting);
  const update = () => {
    const { hints, phase } = game.view;
    hint.clear();
    fill(picture);
    label(0);
    ask.hidden = !hints || phase !== "playing";
    review.hidden = !sitting.reviewable;
    if (phase !== "playing")
      invitation.textContent = "The review shows how much was your choices, and how much was luck.";
    else if (hints) invitation.textContent = "Stuck? A hint gives a nudge first, then the move, then every value.";
    else invitation.textContent = "Hints are off in this game. The review opens when it is over.";
  };
  update();
  const buttons = spread(ask, review);
  return { element: panel("The coach", invitation, buttons, hint.element), picture, update };
}
