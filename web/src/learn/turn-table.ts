import type { Analysis, GladiatorsView, Manoeuvre } from "lanista";
import { type Child, h, note, scroller } from "../shell/dom.ts";
import { capitalised, heatCell, hundredths, percent, table } from "../shell/figures.ts";

/** Your chances after each pair of manoeuvres, with both sides' mixes. */
export function turnTable({ odds, mix, foe_mix, table: values }: Analysis, { labels }: GladiatorsView): Child {
  const manoeuvres = Object.keys(labels.manoeuvres) as Manoeuvre[];
  const name = (manoeuvre: Manoeuvre) => capitalised(labels.manoeuvres[manoeuvre]);
  const share = (chance: number) => h("td", {}, chance > 0 ? h("strong", {}, percent(chance, 0)) : "–");
  const measure = odds.measure === "win" ? "chance of winning" : "score (a draw counts half)";
  const grid = table({
    caption: `Your ${measure}, out of 100, after each of your manoeuvres (rows) meets each of his (columns).`,
    columns: ["You", ...manoeuvres.map(name), "Worth", "Best mix"],
    rows: manoeuvres.map((yours) => [
      name(yours),
      manoeuvres.map((his) => heatCell(values[yours][his], hundredths(values[yours][his]))),
      h("td", {}, hundredths(odds.values[yours], 1)),
      share(mix[yours]),
    ]),
  });
  const his = manoeuvres.map((manoeuvre) => share(foe_mix[manoeuvre]));
  grid.createTFoot().append(h("tr", {}, h("th", { scope: "row" }, "His mix"), his));
  return [
    scroller("The table of values", grid),
    note("A manoeuvre’s worth is its row, weighted by his mix. The best mix uses only those that are worth most."),
  ];
}
