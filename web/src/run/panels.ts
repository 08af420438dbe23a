import type { RunBout, RunSummary } from "lanista";
import { runName } from "../games/fights.ts";
import { dailyOrigin } from "../games/find.ts";
import type { Sitting } from "../games/sitting.ts";
import { button, type Child, fill, h, link, note, panel, stack } from "../shell/dom.ts";
import { lull } from "../shell/lull.ts";
import { prepareFor } from "../solver/resident.ts";
import { bestRunsPanel } from "./best.ts";
import { ending } from "./ending.ts";

const titled = (name: string) => name.toLowerCase().replace(/(?<=^| )./g, (letter) => letter.toUpperCase());

function boutLine({ foe, outcome, turns, life, reward }: RunBout): HTMLElement {
  const length = `${turns} ${turns === 1 ? "turn" : "turns"}`;
  const result = outcome === "win" ? `Won in ${length}, with ${life} left` : outcome && `The end, after ${length}`;
  const told = [result ?? "Now fighting", reward && titled(reward)].filter(Boolean).join(" · ");
  return h("li", { "data-outcome": outcome }, h("b", {}, titled(foe)), h("small", {}, told));
}

function otherRuns({ card }: Sitting): Child {
  const daily = card.origin !== dailyOrigin() && link("#/run/daily", "Today’s run, the same for everyone");
  const links = [daily, link("#/run/fresh", "A fresh run, with other foes")];
  return h(
    "ul",
    { class: "links" },
    links.map((one) => one && h("li", {}, one)),
  );
}

/** What stands beside a run of The Games: its bouts so far, its ending, and the best runs. */
export function runPanels(sitting: Sitting, signal: AbortSignal) {
  const { game } = sitting;
  const summary = () => game.runSummary() as RunSummary;
  const { score } = summary();
  const [top, bouts] = [stack(), h("ol", { class: "run-bouts" })];
  const best = bestRunsPanel(game, signal);
  const rule = score.day
    ? "Everyone meets the same foes. A new day begins at midnight, UTC."
    : `Its seed is ${score.seed}.`;
  const progress = panel(runName(score), bouts, note(`One loss ends the run. ${rule}`), otherRuns(sitting));

  top.tabIndex = -1;
  const showEnding = () => {
    top.focus({ preventScroll: true });
    top.scrollIntoView({ block: "start" });
  };
  const toEnding = button("How it went", showEnding, "to-ending");

  const update = () => {
    const run = summary();
    fill(bouts, run.bouts.map(boutLine));
    fill(top, run.is_over && ending(sitting, run, signal));
    toEnding.hidden = !run.is_over;
  };
  void lull.then(() => signal.aborted || sitting.finished || prepareFor(game.save()));
  update();
  return { content: [top, progress, best], toEnding, update };
}
