import type { RunBout, RunSummary } from "lanista";
import { dayResults, days, enterDay } from "../games/days.ts";
import { runName } from "../games/fights.ts";
import { dailyOrigin, isAnOpenRun } from "../games/find.ts";
import { ownGames } from "../games/saved.ts";
import type { Sitting } from "../games/sitting.ts";
import { newGameButton } from "../play/keeping.ts";
import { button, type Child, fill, h, link, note, panel, stack } from "../shell/dom.ts";
import { bestRunsPanel } from "./best.ts";
import { howItWent, result } from "./ending.ts";
import { grader } from "./lesson.ts";

const titled = (name: string) => name.toLowerCase().replace(/(?<=^| )./g, (letter) => letter.toUpperCase());

function boutLine({ foe, outcome, turns, life, reward }: RunBout): HTMLElement {
  const length = `${turns} ${turns === 1 ? "turn" : "turns"}`;
  const result = outcome === "win" ? `Won in ${length}, with ${life} left` : outcome && `The end, after ${length}`;
  const told = [result ?? "Now fighting", reward && titled(reward)].filter(Boolean).join(" · ");
  return h("li", { "data-outcome": outcome }, h("b", {}, titled(foe)), h("small", {}, told));
}

function otherRuns({ card, id }: Sitting): Child {
  const daily = card.origin !== dailyOrigin() && link("#/run/daily", "Today’s run, the same for everyone");
  const open = ownGames().find((other) => other.id !== id && other.saved && isAnOpenRun(other.saved));
  const links = [
    daily,
    open && link(`#/game/${open.id}`, "Go on with your unfinished run"),
    link("#/run/fresh", "A fresh run, with other foes"),
  ];
  return h(
    "ul",
    { class: "links" },
    links.map((one) => one && h("li", {}, one)),
  );
}

/** Which run it is, such as `Day 6 · 31 December`. */
function dateLine({ score, day_number }: RunSummary, isPractice: boolean): string {
  if (!score.day) return runName(score);
  const date = new Date(score.day).toLocaleDateString("en-GB", { day: "numeric", month: "long", timeZone: "UTC" });
  return [day_number && `Day ${day_number}`, date, isPractice && "practice"].filter(Boolean).join(" · ");
}

/** What goes with a run of The Games: its day, its bouts so far, its ending, and the best runs. It follows other tabs. */
export function runPanels(sitting: Sitting, signal: AbortSignal) {
  const { game } = sitting;
  const summary = () => game.runSummary() as RunSummary;
  const { score, is_over } = summary();
  const [lead, top, onTheBoard, bouts] = [h("span"), stack(), h("div"), h("ol", { class: "run-bouts" })];
  const [best, grade] = [bestRunsPanel(game, signal), grader(sitting, signal)];
  const rule = score.day
    ? "Everyone meets the same foes, and your first result stands. A new day begins at midnight, UTC."
    : `Its seed is ${score.seed}.`;
  const progress = panel(runName(score), bouts, note(`One loss ends the run. ${rule}`), otherRuns(sitting));

  top.tabIndex = -1;
  const showEnding = () => {
    top.focus({ preventScroll: true });
    top.scrollIntoView({ block: "start" });
  };

  let shown = "";
  const update = () => {
    const [run, results] = [summary(), dayResults(game)];
    lead.textContent = dateLine(run, results.is_practice);
    fill(bouts, run.bouts.map(boutLine));
    const costliest = grade(run);
    // A failure is told at the end.
    costliest.catch(() => {});
    // The ending is drawn again only for another result, or it would lose the focus.
    if (!run.is_over || shown === results.text) return;
    shown = results.text;
    const more = [newGameButton(sitting), button("How it went", showEnding, "to-ending")];
    fill(onTheBoard, result(run, results, more, signal));
    fill(top, howItWent(sitting, run, results, costliest));
  };
  // Release 0.2.0 kept no daily results, so a run that it stored is entered when it is next seen.
  if (is_over) enterDay(game);
  days.watch({ changed: update }, signal);
  update();
  return { lead, content: [top, progress, best], onTheBoard, update };
}
