import type { Game, Hint, HintStep } from "lanista";
import { commandKey } from "lanista/internal";
import { duelOf } from "../games/fights.ts";
import type { Sitting } from "../games/sitting.ts";
import { safePicture } from "../learn/safe-picture.ts";
import { turnTable } from "../learn/turn-table.ts";
import { button, type Child, fill, h, note, panel, spread, stack } from "../shell/dom.ts";
import { lull } from "../shell/lull.ts";
import { go } from "../shell/router.ts";
import { answer } from "../solver/answer.ts";

const STEPS: readonly (readonly [HintStep, string])[] = [
  ["nudge", "Hint"],
  ["move", "Show the move"],
  ["values", "Show every value"],
];

/** Where the coach's panel is below the board, and so out of sight. The style sheet has the same width. */
const NARROW = "(max-width: 56rem)";

export const reviewButton = (sitting: Sitting, style?: string) =>
  button("Review", () => go(`#/review/game/${sitting.id}`), style);

function everyValue(game: Game, { analysis, table }: Hint): Child {
  if (game.is("numbers")) return [table.map((line) => h("p", {}, line)), safePicture(game)];
  const duel = duelOf(game.view);
  return duel && analysis ? turnTable(analysis, duel) : h("pre", {}, table.join("\n"));
}

/**
 * The stepped hints. The last step's picture needs width, so it is returned apart from the panel.
 * On a narrow screen the button and its answers move onto the `board`.
 */
export function coach(sitting: Sitting, board: HTMLElement, signal: AbortSignal) {
  const { game } = sitting;
  const narrow = matchMedia(NARROW);
  const [picture, invitation, beside] = [stack(), note(), stack()];
  const drawHint = (given: Hint) => {
    sitting.noteHint();
    void foresee();
    const [text, values] = [h("p", {}, given.text), given.step === "values" && everyValue(game, given)];
    requestAnimationFrame(() => (picture.hasChildNodes() ? picture : text).scrollIntoView({ block: "nearest" }));
    if (narrow.matches && !game.is("numbers")) return [text, values];
    // The picture may scroll the coach's panel out of sight.
    fill(picture, values && panel("Every value", h("p", { "aria-hidden": "true" }, given.text), values));
    return text;
  };
  const hint = answer("hint", signal, drawHint);
  const told = h("div", { class: "stack told", slot: "aside", "aria-live": "polite" }, hint.element);

  let asked = 0;
  const ask = button("", () => {
    const step = STEPS[asked]?.[0];
    if (!step || ask.hidden) return;
    label(asked + 1);
    hint.ask({ record: game.save(), step });
    placeAnswer();
  });
  /** In a run the next hint is solved while the player thinks. Other rules may take too long to solve unasked. */
  const foresee = async () => {
    await lull;
    const step = STEPS[asked]?.[0];
    if (step && sitting.card.run && !ask.hidden && !signal.aborted) hint.foresee({ record: game.save(), step });
  };
  ask.slot = "tools";
  ask.dataset.control = "hint";
  const label = (steps: number) => {
    asked = steps;
    ask.textContent = STEPS[asked]?.[1] ?? "That is all";
    ask.ariaDisabled = STEPS[asked] ? null : "true";
  };
  const onKey = (event: KeyboardEvent) => commandKey(event) === "?" && ask.click();
  addEventListener("keydown", onKey, { signal });

  const review = reviewButton(sitting);
  const buttons = spread(review);
  const placeAnswer = () => (narrow.matches && asked > 0 ? board : beside).append(told);
  const place = () => {
    (narrow.matches ? board : buttons).prepend(ask);
    placeAnswer();
  };
  narrow.addEventListener("change", place, { signal });
  place();

  const update = () => {
    const { hints, phase } = game.view;
    hint.clear();
    fill(picture);
    label(0);
    placeAnswer();
    ask.hidden = !hints || (phase !== "playing" && phase !== "reward");
    void foresee();
    review.hidden = !sitting.reviewable;
    const cost = sitting.card.run ? " It marks the run as helped." : "";
    if (!ask.hidden)
      invitation.textContent = `Stuck? A hint gives a nudge first, then the move, then every value.${cost}`;
    else if (phase === "playing")
      invitation.textContent = "Hints are off in this game. The review opens when it is over.";
    else invitation.textContent = "The review shows how much was your choices, and how much was luck.";
  };
  update();
  return { element: panel("The coach", invitation, buttons, beside), picture, update };
}
