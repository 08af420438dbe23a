import { type Child, fill, h } from "../dom.js";
import { messageOf } from "../error.js";
import type { DuelGame } from "../game.js";
import { hint } from "../solver/playing.js";
import { Thinking } from "../solver/thinking.js";
import type { Hint, HintStep } from "../types.js";

/** Finds a hint in a way of your own. */
export type Hinter = (game: DuelGame, step: HintStep) => Hint | Promise<Hint>;

const STEPS: HintStep[] = ["nudge", "move", "values"];

/** Gives a little more away each time that it is asked, until the next turn. */
export class Hints {
  readonly element = h("div", { class: "hint", part: "hint", role: "status" });
  readonly #thinking = new Thinking(this.element);
  #asked = 0;
  #shown: Child;

  clear(): void {
    this.#asked = 0;
    this.#shown = undefined;
    this.drop();
  }

  /** Gives up a hint that is still being solved. */
  drop(): void {
    this.#thinking.drop();
    fill(this.element, this.#shown);
  }

  /** Resolves to the hint, unless it failed, was cancelled, or the game has moved on. */
  async ask(game: DuelGame, hinter?: Hinter): Promise<Hint | undefined> {
    const step = STEPS[this.#asked++] ?? "values";
    fill(this.element, this.#thinking.element, this.#shown ?? h("p", { class: "pending" }, "…"));
    let found: Hint | undefined;
    try {
      found = await this.#thinking.during("The coach is thinking…", async (asking) =>
        hinter ? unlessCancelled(hinter(game, step), asking.signal) : hint(game, step, asking),
      );
      if (found) {
        const table = found.table.length > 0 && h("pre", { tabindex: 0 }, found.table.join("\n"));
        this.#shown = [h("p", {}, found.text), table];
      }
    } catch (error) {
      this.#shown = h("p", {}, messageOf(error));
    }
    // A later question has taken the place of this one.
    if (this.#thinking.isBusy) return undefined;
    if (!found) this.#asked = Math.max(0, this.#asked - 1);
    fill(this.element, this.#shown);
    return found;
  }
}

/** A host's own hinter cannot be stopped, but it need not be waited for. */
function unlessCancelled<T>(work: T | Promise<T>, signal: AbortSignal): Promise<T> {
  return Promise.race([work, new Promise<never>((_, reject) => signal.addEventListener("abort", reject))]);
}
