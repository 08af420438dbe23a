import { button, fill, h } from "../dom.js";
import type { View } from "../types.js";
import type { Asking } from "./solver.js";

/** A quick answer comes without a flash of the sign. */
const PATIENCE_MS = 250;

type Work<T> = (asking: Required<Asking>) => Promise<T>;

export const FOE_PREPARES = "The foe is thinking…";

/** Between bouts it is the next foe who thinks, and his name is not yet known. */
export const foeThinks = (view: View) =>
  view.game !== "numbers" && view.phase === "playing" ? `${view.foe.name} is thinking…` : FOE_PREPARES;

export const thinkingStyle = `
.thinking { display: flex; align-items: center; gap: 10px; padding: 6px 6px 6px 14px; border: 1px solid var(--foe); border-radius: 12px; background: var(--paper); }
.thinking > div { display: grid; flex: 1; gap: 2px; min-width: 0; line-height: 1.25; overflow-wrap: anywhere; }
.thinking progress { width: 100%; accent-color: var(--foe); }`;

/** The sign that a worker is solving, with a way to cancel. It waits for one piece of work at a time. */
export class Thinking {
  readonly element = h("div", { class: "thinking", part: "thinking", hidden: true });
  readonly #words = h("span", { role: "status" });
  readonly #meter = h("progress", { "aria-label": "Solving" });
  readonly #button = button({}, () => this.#press());
  #press = () => {};
  #wanted: AbortController | undefined;

  /** `waiting` is whatever cannot be used meanwhile. It is marked as busy, and takes the focus back from the sign. */
  constructor(private readonly waiting?: HTMLElement) {
    fill(this.element, h("div", {}, this.#words, this.#meter), this.#button);
  }

  get isBusy(): boolean {
    return this.#wanted !== undefined;
  }

  /** Gives what `work` does, or nothing if it is cancelled or dropped. */
  during<T>(words: string, work: Work<T>): Promise<T | undefined> {
    return this.#wait(words, work, false);
  }

  /** For work without which nothing can go on: after Cancel it offers to try again. It gives nothing if dropped. */
  until<T>(words: string, work: Work<T>): Promise<T | undefined> {
    return this.#wait(words, work, true);
  }

  /** Gives up the work in hand, since it is no longer wanted. */
  drop(): void {
    this.#wanted?.abort();
    this.#wanted = undefined;
    if (this.waiting) this.waiting.ariaBusy = null;
    if (this.element.matches(":focus-within")) this.waiting?.focus({ preventScroll: true });
    this.element.hidden = true;
    fill(this.#words);
  }

  async #wait<T>(words: string, work: Work<T>, isNeeded: boolean): Promise<T | undefined> {
    this.drop();
    const wanted = new AbortController();
    this.#wanted = wanted;
    try {
      do {
        const finished = await this.#attempt(words, work, wanted.signal);
        if (finished) return finished.output;
      } while (isNeeded && !wanted.signal.aborted && (await this.#offerAgain(wanted.signal)));
      return undefined;
    } finally {
      if (this.#wanted === wanted) this.drop();
    }
  }

  async #attempt<T>(words: string, work: Work<T>, wanted: AbortSignal): Promise<{ output: T } | undefined> {
    const cancelling = new AbortController();
    const signal = AbortSignal.any([wanted, cancelling.signal]);
    const show = () => signal.aborted || this.#show(words, "Cancel", () => cancelling.abort());
    const patience = setTimeout(show, this.element.hidden ? PATIENCE_MS : 0);
    if (this.waiting) this.waiting.ariaBusy = "true";
    this.#meter.hidden = false;
    this.#meter.removeAttribute("value");
    try {
      const output = await work({ signal, progress: (share) => this.#meter.setAttribute("value", String(share)) });
      return signal.aborted ? undefined : { output };
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      clearTimeout(patience);
    }
  }

  #offerAgain(wanted: AbortSignal): Promise<boolean> {
    if (this.waiting) this.waiting.ariaBusy = null;
    this.#meter.hidden = true;
    return new Promise((answer) => {
      this.#show("Cancelled.", "Try again", () => answer(true));
      wanted.addEventListener("abort", () => answer(false));
    });
  }

  #show(words: string, label: string, press: () => void): void {
    this.element.hidden = false;
    this.#words.textContent = words;
    this.#button.textContent = label;
    this.#press = press;
  }
}
