import { fill, h } from "../dom.js";
import { messageOf } from "../error.js";
import type { GladiatorsGame } from "../game.js";
import type { AnyHint, Hint, HintStep } from "../types.js";

/** Finds a hint elsewhere, as in a worker. Under version 2 rules `game` is a `DuelGame`. */
export type Hinter = (game: GladiatorsGame, step: HintStep) => Hint | AnyHint | Promise<Hint | AnyHint>;

const STEPS: HintStep[] = ["nudge", "move", "values"];

/** Gives a little more away each time that it is asked, until the next turn. */
export class Hints {
  readonly element = h("div", { class: "hint", part: "hint", role: "status" });
  #asked = 0;
  #latest: object | undefined;

  clear(): void {
    this.#asked = 0;
    this.#latest = undefined;
    fill(this.element);
  }

  /** Resolves to the hint, unless it failed or the game has moved on. */
  async ask(game: GladiatorsGame, hinter?: Hinter): Promise<Hint | AnyHint | undefined> {
    const asking = {};
    this.#latest = asking;
    const step = STEPS[this.#asked++] ?? "values";
    if (!this.element.hasChildNodes()) fill(this.element, h("p", {}, "…"));
    try {
      const hint = await (hinter ? hinter(game, step) : game.hint(step));
      if (this.#latest !== asking) return undefined;
      const table = hint.table.length > 0 && h("pre", { tabindex: 0 }, hint.table.join("\n"));
      fill(this.element, h("p", {}, hint.text), table);
      return hint;
    } catch (error) {
      if (this.#latest === asking) fill(this.element, h("p", {}, messageOf(error)));
      return undefined;
    }
  }
}
