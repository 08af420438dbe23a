import type { BoutReview, Game } from "lanista";
import { exact, knownIn, percent } from "lanista/internal";
import { goWith } from "../games/find.ts";
import type { Sitting } from "../games/sitting.ts";
import { boardFor } from "../play/board.ts";
import { chart } from "../shell/chart.ts";
import { button, type Child, fill, h, note, noticeList, panel, scroller, spread, stack } from "../shell/dom.ts";
import { figures, key, MEASURES, points, table } from "../shell/figures.ts";
import { drawReview, SIGNS } from "./review-graph.ts";
import { rewardReview } from "./review-reward.ts";

type TurnReview = BoutReview["turns"][number];

/** Less than this shows as 0.0 points. */
const NEGLIGIBLE = 0.0005;

/** A change of chance in a turn or a bout, which may be an estimate. */
const change = ({ margin }: Pick<TurnReview, "margin">, size: number) =>
  typeof margin === "number" ? `≈${points(size, 0)}` : points(size);

function judgement(review: TurnReview): string {
  const { turn, before, mark, verdict, luck } = review;
  return `Turn ${turn}, at ${percent(knownIn(review, before))}${mark ? ` (${mark})` : ""}. ${verdict}\nLuck: ${change(review, luck)}.`;
}

function turnsTable(turns: TurnReview[], choose: (index: number) => void): HTMLTableElement {
  const cell = (...children: Child[]) => h("td", {}, children);
  const grid = table({
    caption: "Decision and luck are in percentage points. ?! marks an inaccuracy, ? a mistake and ?? a blunder.",
    columns: ["Turn", "You", "Foe", "Best", "Decision", "Luck", "After"],
    rows: turns.map((turn) => [
      h("button", { type: "button", "aria-label": `Show turn ${turn.turn}` }, String(turn.turn)),
      cell(turn.played, turn.mark ? h("span", { class: "mark" }, `\u00a0${SIGNS[turn.mark]}`) : []),
      [
        turn.reply,
        turn.best,
        change(turn, turn.decision),
        change(turn, turn.luck),
        percent(knownIn(turn, turn.after)),
      ].map((text) => cell(text)),
    ]),
  });
  grid.classList.add("ruled", "turns");
  grid.querySelectorAll("tbody tr").forEach((line, index) => {
    line.addEventListener("click", () => choose(index));
  });
  return grid;
}

/**
 * One bout's graph and turns, beside the position before the chosen turn. `close` lets that position go.
 * It opens on the turn or the reward that is `at`, or else on the costliest turn.
 */
export function boutReview(sitting: Sitting, bout: BoutReview, at?: number): { content: Child; close(): void } {
  const { turns } = bout;
  const notices = noticeList(bout.notices);
  const reward = bout.reward && rewardReview(bout.reward);
  if (turns.length === 0) return { content: [panel("No turn to weigh", notices), reward], close: () => {} };
  const worst = turns.reduce((one, other) => (other.decision < one.decision - NEGLIGIBLE ? other : one));
  let shown = turns.indexOf(turns.find((turn) => turn.at === at) ?? worst);
  let position: Game | undefined;

  const graph = chart("Your chances turn by turn. The table below has the same figures.", (plot) =>
    drawReview(plot, turns, shown, choose),
  );
  const grid = turnsTable(turns, choose);
  const [board, story, told] = [stack(), stack(), h("p", { class: "lines", role: "status" })];
  const [back, forward] = [button("← Earlier", () => choose(shown - 1)), button("Later →", () => choose(shown + 1))];

  function choose(index: number): void {
    const turn = turns[index];
    if (!turn) return;
    shown = index;
    position?.close();
    position = sitting.game.branch(turn.at);
    fill(board, boardFor(position, "readonly"), note(`The position just before turn ${turn.turn}.`));
    told.textContent = judgement(turn);
    fill(story, turn.story.length > 0 && h("p", { class: "muted lines" }, turn.story.join("\n")));
    back.ariaDisabled = String(index === 0);
    forward.ariaDisabled = String(index === turns.length - 1);
    grid.querySelectorAll("tbody tr").forEach((line, at) => {
      line.classList.toggle("here", at === index);
    });
    graph.redraw();
  }
  choose(shown);

  const playOn = () => {
    const branch = sitting.retry((turns[shown] ?? worst).at);
    goWith(`#/game/${branch.id}`, branch);
  };
  const steps = spread(back, forward, button("Play on from here", playOn, "primary"));

  const summary = panel(
    MEASURES[bout.measure],
    figures([
      ["At the start", percent(knownIn(bout, bout.before))],
      [key("you", "Decisions"), change(bout, bout.decision)],
      [key("foe", "Luck"), change(bout, bout.luck)],
      [
        (bout.ending ?? bout.outcome) ? "At the end" : "Now",
        percent(bout.ending ? exact(bout.after) : knownIn(bout, bout.after)),
      ],
    ]),
    graph.element,
    h(
      "p",
      {},
      worst.decision > -Math.max(NEGLIGIBLE, 2 * (worst.margin ?? 0))
        ? `No choice of yours cost you ${worst.margin ? "enough to measure" : "anything"}.`
        : `Your costliest choice was on turn ${worst.turn}. ${worst.verdict}`,
    ),
    notices,
  );
  const stepper = stack(panel("Step through", steps, told, story), board);
  const list = panel("Turn by turn", scroller("The turns", grid));
  return {
    content: h(
      "div",
      { class: "halves review" },
      stack(bout.reward?.at === at ? [reward, summary] : [summary, reward]),
      stepper,
      list,
    ),
    close: () => position?.close(),
  };
}
