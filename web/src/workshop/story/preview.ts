import "lanista/story";
import type { Rehearsing, Step } from "lanista/internal/rehearsal";
import type { StoryOptions } from "lanista/story";
import { button, fill, h, row, stack } from "../../shell/dom.ts";
import { workerHinter } from "../../solver/hinter.ts";
import { markOutdated } from "../live.ts";
import type { Playable } from "./compiling.ts";
import { scout } from "./scout.ts";

const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;

/** The story as its readers will see it. After an edit it goes the same way again, with the same dice. */
export function preview(signal: AbortSignal) {
  const player = Object.assign(h("lanista-story"), { hinter: workerHinter(signal) });
  const [why, paper] = [h("p", { class: "why" }), h("div", { class: "story-paper" })];
  let [steps, seed] = [[] as Step[], freshSeed()];
  let book: Playable | undefined;
  const ahead = scout(signal);
  const meter = h("progress", { "aria-label": "Solving", hidden: true });

  function showBusy(isBusy: boolean): void {
    element.ariaBusy = isBusy ? "true" : null;
    meter.hidden = !isBusy;
  }

  /** Gives `false` if an edit or another press has come meanwhile. */
  async function prepare(route: Step[]): Promise<boolean> {
    if (!book) return false;
    showBusy(true);
    const isReady = await ahead.solve(book, seed, route);
    if (isReady) showBusy(false);
    return isReady;
  }

  function moved(next: Step[]): void {
    steps = next;
    back.ariaDisabled = String(steps.length === 0);
  }

  async function play(quiet: boolean): Promise<void> {
    const playing = book;
    markOutdated(paper, true);
    if (!playing || !(await prepare(steps))) return;
    showBusy(true);
    const { scrollTop } = paper;
    if (!player.isConnected) fill(paper, player);
    const rehearsal = { steps, quiet, moved, prepare, foresight: ahead.foresight };
    const options: StoryOptions & Rehearsing = { ...playing, seed, rehearsal };
    // The player shows its own faults.
    await player.open(options).catch(() => {});
    if (book !== playing) return;
    paper.scrollTop = steps.length > 0 ? paper.scrollHeight : scrollTop;
    why.textContent = "";
    showBusy(false);
    for (const part of [tools, paper]) markOutdated(part, false);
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
  const tools = row(back, again);
  const element = h("div", { class: "live preview" }, meter, why, stack(tools, paper));
  moved(steps);

  /** Until the next `show`. A story that is being compiled needs no reason. */
  function suspend(reason = ""): void {
    book = undefined;
    why.textContent = reason;
    ahead.cancel();
    showBusy(!reason);
    for (const part of [tools, paper]) markOutdated(part, true);
  }

  function show(next: Playable): Promise<void> {
    book = next;
    return play(true);
  }

  /** Off the page, the player's sounds stop. */
  function rest(): void {
    suspend();
    showBusy(false);
    player.remove();
  }
  return { element, show, suspend, rest };
}
