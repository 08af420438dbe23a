import type { Odds } from "lanista";
import { exact, isProved, percent, proved } from "lanista/internal";
import { type Child, h, note, noticeList } from "../shell/dom.ts";
import { bar, capitalised, figures, key, MEASURES, shares } from "../shell/figures.ts";

/** How the play that was found ends. Only once it is proved best are these the odds of best play. */
function outcomes(odds: Odds): Child {
  const all = [
    ["you", "You win", odds.win],
    ["stone", "Both die", odds.both_die],
    ["ink", "You escape", odds.escape],
    ["sand", "Draw", Math.max(0, odds.draw - odds.escape)],
    ["foe", "You lose", odds.loss],
  ] as const;
  const shown = all.filter(([, name, chance]) => name !== "You escape" || chance > 0);
  return [
    figures(shown.map(([tone, name, chance]) => [key(tone, name), percent(exact(chance))])),
    shares(shown.map(([tone, , chance]) => [tone, chance])),
    odds.length !== undefined && h("p", {}, `The bout lasts ${odds.length.toFixed(1)} turns on average.`),
  ];
}

export function drawOdds(odds: Odds): Child {
  const value = proved(odds[odds.measure], odds.error_bound);
  const openings = Object.entries(odds.values).map(([name, worth]) =>
    bar(capitalised(name), worth, percent(proved(worth, odds.value_bounds[name] ?? odds.error_bound))),
  );
  const measure = MEASURES[odds.measure];
  return [
    isProved(value)
      ? outcomes(odds)
      : [figures([[measure, percent(value)]]), note("No closer figure could be proved.")],
    h("details", {}, h("summary", {}, `${measure}, by opening move`), openings),
    noticeList(odds.notices),
  ];
}
