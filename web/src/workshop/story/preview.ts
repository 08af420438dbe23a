import "lanista/story";
import type { Step } from "lanista/story";
import { button, fill, h, row, stack } from "../../shell/dom.ts";
import { workerHinter } from "../../solver/hinter.ts";
import { markOutdated } from "../live.ts";
import type { Playable } from "./compiling.ts";

const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** The story as its readers will see it. After an edit it goes the same way again, with the same dice. */
export function preview(signal: AbortSignal) {
  const player = Object.assign(h("lanista-story"), { hinter: workerHinter(signal) });
  const [why, paper] = [h("p", { class: "why" }), h("div", { class: "story-paper" })];
  let [steps, seed] = [[] as Step[], freshSeed()];
  let book: Playable | undefined;

  function moved(next: Step[]): void {
    steps = next;
    back.ariaDisabled = String(steps.length === 0);
  }

  async function play(quiet: boolean): Promise<void> {
    if (!book) return;
    const { scrollTop } = paper;
    if (!player.isConnected) fill(paper, player);
    // The player shows its own faults.
    await player.open({ ...book, seed, rehearsal: { steps, quiet, moved } }).catch(() => {});
    paper.scrollTop = steps.length > 0 ? paper.scrollHeight : scrollTop;
  }

  function replay(next: Step[]): void {
    moved(next);
    void play(false);
  }

  const back = button("Take back a step", () => replay(steps.slice(0, -1)));
  const again = button("From the top, with new dice", () => {
    seed = freshSeed();
    replay([]);
  });
  const stage = stack(row(back, again), paper);
  const element = h("div", { class: "live preview" }, why, stage);
  moved(steps);

  /** Until the next `show`. A story that is being compiled needs no reason. */
  function suspend(reason = ""): void {
    book = undefined;
    why.textContent = reason;
    element.ariaBusy = reason ? null : "true";
    markOutdated(stage, true);
  }

  async function show(next: Playable): Promise<void> {
    book = next;
    await play(true);
    if (book !== next) return;
    why.textContent = "";
    element.ariaBusy = null;
    markOutdated(stage, false);
  }

  /** Off the page, the player's sounds stop. */
  function rest(): void {
    suspend();
    element.ariaBusy = null;
    player.remove();
  }
  return { element, show, suspend, rest };
}
