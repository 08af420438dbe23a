import type { Odds } from "lanista";
import { about, exact, isOneFigure, known, knownIn, percent } from "lanista/internal";
import { type Child, h, note, noticeList } from "../../shell/dom.ts";
import { amount, bar, capitalised, figures, key, MEASURES, shares } from "../../shell/figures.ts";

/** How the play that was found ends. With a loose bound, that may be far from the best. */
function outcomes(odds: Odds, life: string): Child {
  const all = [
    ["you", "You win", odds.win],
    ["stone", "Both die", odds.both_die],
    ["ink", "You escape", odds.escape],
    ["sand", "Draw", Math.max(0, odds.draw - odds.escape)],
    ["foe", "You lose", odds.loss],
  ] as const;
  const measured = knownIn(odds, odds[odds.measure]);
  const estimated = (chance: number) => (chance === measured.low ? percent(measured) : about(chance));
  const text = (chance: number) => (odds.method === "estimate" ? estimated(chance) : percent(exact(chance)));
  const length = odds.length !== undefined && `The bout lasts ${amount(odds.length, odds.length_margin)} turns`;
  const cost = odds.cost !== undefined && `a win costs ${amount(odds.cost, odds.cost_margin)} ${life}`;
  const means = [length, cost].filter(Boolean).join(", and ");
  const shown = all.filter(([, name, chance]) => name !== "You escape" || chance > 0);
  return [
    figures(shown.map(([tone, name, chance]) => [key(tone, name), text(chance)])),
    shares(shown.map(([tone, , chance]) => [tone, chance])),
    means !== "" && h("p", {}, `${means.replace(/^a/, "A")}, on average.`),
  ];
}

/** `life` is what the rules call that. */
export function drawOdds(odds: Odds, life: string): Child {
  const value = knownIn(odds, odds[odds.measure]);
  const openings = Object.entries(odds.values).map(([name, worth]) =>
    bar(
      capitalised(name),
      worth,
      percent(known(worth, odds.value_bounds[name] ?? odds.error_bound, odds.value_margins?.[name])),
    ),
  );
  const measure = MEASURES[odds.measure];
  return [
    isOneFigure(value)
      ? outcomes(odds, life)
      : [figures([[measure, percent(value)]]), note("No closer figure could be proved.")],
    h("details", {}, h("summary", {}, `${measure}, by opening move`), openings),
    noticeList(odds.notices),
  ];
}
