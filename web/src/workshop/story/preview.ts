import "lanista/story";
import { Foresight, type Rehearsing, type Step } from "lanista/internal/rehearsal";
import type { StoryOptions } from "lanista/story";
import { button, fill, h, row, stack } from "../../shell/dom.ts";
import { markOutdated } from "../live.ts";
import type { Playable } from "./compiling.ts";

const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;

/** The story as its readers will see it. After an edit it goes the same way again, with the same dice. */
export function preview() {
  const player = h("lanista-story");
  const [why, paper] = [h("p", { class: "why" }), h("div", { class: "story-paper" })];
  let [steps, seed] = [[] as Step[], freshSeed()];
  let book: Playable | undefined;
  /** What has been solved, and the rules, cast and seed for which it holds. */
  let solved = { setting: "", foresight: new Foresight() };
  let plays = 0;
  const meter = h("progress", { "aria-label": "Solving", hidden: true });

  function showBusy(isBusy: boolean): void {
    element.ariaBusy = isBusy ? "true" : null;
    meter.hidden = !isBusy;
  }

  function moved(next: Step[]): void {
    steps = next;
    back.ariaDisabled = String(steps.length === 0);
  }

  async function play(quiet: boolean): Promise<void> {
    const [playing, thisPlay] = [book, ++plays];
    if (!playing) return;
    const setting = JSON.stringify([playing.rules, playing.roster, seed]);
    if (setting !== solved.setting) solved = { setting, foresight: new Foresight() };
    showBusy(true);
    const { scrollTop } = paper;
    // The player may show that it is solving, with a button to cancel that.
    markOutdated(paper, false);
    if (!player.isConnected) fill(paper, player);
    const rehearsal = { steps, quiet, moved, foresight: solved.foresight, sourceMap: playing.sourceMap };
    const options: StoryOptions & Rehearsing = { ...playing, seed, rehearsal };
    // The player shows its own faults.
    await player.open(options).catch(() => {});
    if (book !== playing || thisPlay !== plays) return;
    paper.scrollTop = steps.length > 0 ? paper.scrollHeight : scrollTop;
    why.textContent = "";
    showBusy(false);
    markOutdated(tools, false);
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
