import { invalid, type LanistaError } from "../error.js";

const MOST = { steps: 2_000_000, lines: 10_000, seconds: 10, characters: 4_000_000, frames: 200_000 };
/** A step counts for no more, so that neither one hard question nor a suspended tab looks like a loop. */
const LONGEST_STEP_MS = 1000;

/** What a story may use between one choice or game and the next. */
export class Allowance {
  readonly #spent = { steps: 0, lines: 0, seconds: 0, characters: 0, frames: 0 };
  #then = performance.now();

  /** `place` names the knot in which the story stands. */
  constructor(private readonly place: () => string | undefined) {}

  step(): void {
    const now = performance.now();
    this.spend("seconds", Math.min(now - this.#then, LONGEST_STEP_MS) / 1000);
    this.spend("steps", 1);
    this.#then = now;
  }

  spend(what: keyof typeof MOST, amount: number): void {
    this.#spent[what] += amount;
    if (this.#spent[what] > MOST[what]) throw this.#overrun(what);
  }

  /** For what is used only for the time being. */
  hold(what: keyof typeof MOST, amount: number): void {
    if (this.#spent[what] + amount > MOST[what]) throw this.#overrun(what);
  }

  #overrun(what: keyof typeof MOST): LanistaError {
    const knot = this.place();
    const limit = `${MOST[what].toLocaleString("en")} ${what === "frames" ? "unfinished calls" : what}`;
    return invalid(
      `the story runs on without reaching a choice or an end${knot ? `, near \`${knot}\`` : ""}: it passed ${limit}`,
      "look for a knot or a function that leads back to itself for ever",
    );
  }
}
