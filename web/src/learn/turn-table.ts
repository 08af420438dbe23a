import type { Analysis, DuelView } from "lanista";
import { exact, hundredths, known, percent } from "lanista/internal";
import { type Child, h, note, scroller } from "../shell/dom.ts";
import { capitalised, heatCell, MEASURES, table } from "../shell/figures.ts";

/** Your chances after each pair of moves, with both sides' mixes. Where turns alternate, there is only your move. */
export function turnTable({ odds, mix, foe_mix, table: values }: Analysis, { moves }: DuelView): Child {
  const label = (move: string) => capitalised(moves.find(({ name }) => name === move)?.label ?? move);
  const share = (chance = 0) => h("td", {}, chance > 0 ? h("strong", {}, percent(exact(chance), 0)) : "–");
  const replies = Object.keys(foe_mix);
  const line = ([yours, worth]: [string, number]) => {
    const [bound, margin] = [odds.value_bounds[yours] ?? odds.error_bound, odds.value_margins?.[yours]];
    const cells = replies.map((reply) => known(values[yours]?.[reply] ?? 0, bound, margin));
    return [
      label(yours),
      cells.map((chance) => heatCell(chance, hundredths(chance))),
      h("td", {}, hundredths(known(worth, bound, margin), margin ? 0 : 1)),
      share(mix[yours]),
    ] as const;
  };
  const meeting = replies.length > 0 ? " (rows) meets each of the foe’s (columns)" : "";
  const grid = table({
    caption: `${MEASURES[odds.measure]}, out of 100, after each of your moves${meeting}.`,
    columns: ["You", ...replies.map(label), "Worth", "Best mix"],
    rows: Object.entries(odds.values).map(line),
  });
  const theirs = replies.map((reply) => share(foe_mix[reply]));
  if (replies.length > 0) grid.createTFoot().append(h("tr", {}, h("th", { scope: "row" }, "The foe’s mix"), theirs));
  const weighing = replies.length > 0 && "A move’s worth is its row, weighted by the foe’s mix. ";
  return [
    scroller("The table of values", grid),
    note(weighing, "The best mix uses only the moves that are worth most."),
  ];
}
