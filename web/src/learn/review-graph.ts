import type { TurnReview } from "lanista";
import { exact, percent } from "lanista/internal";
import type { Plot } from "../shell/chart.ts";
import { type Child, svg } from "../shell/dom.ts";

export const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

const LABEL_WIDTH = 34;

/** Each turn is two strokes: what the decision did to your chances, and then what luck did. */
export function drawReview(plot: Plot, turns: TurnReview[], shown: number, choose: (index: number) => void): Child {
  const { x, y, width, line, level, foot } = plot;
  const at = (index: number) => index / turns.length;
  const labelEvery = Math.ceil((LABEL_WIDTH * turns.length) / width);
  const strokes = turns.map(({ before, decision, after, mark, turn }, index) => {
    const middle = [at(index + 0.5), before + decision] as const;
    const sign = { x: x(middle[0]), y: Math.max(y(before) - 4, 11), "text-anchor": "middle", class: "mark" };
    return [
      line("you", [[at(index), before], middle]),
      line("foe", [middle, [at(index + 1), after]]),
      mark ? svg("text", sign, SIGNS[mark]) : [],
      index % labelEvery === 0 && foot(middle[0], String(turn)),
    ];
  });
  const columns = turns.map((_, index) =>
    svg("rect", {
      class: index === shown ? "column here" : "column",
      x: x(at(index)),
      y: y(1),
      width: width / turns.length,
      height: y(0) - y(1),
      onclick: () => choose(index),
    }),
  );
  const levels = [0, 0.25, 0.5, 0.75, 1].map((chance) => level(chance, percent(exact(chance), 0)));
  return [columns, svg("g", { "pointer-events": "none" }, levels, strokes)];
}
