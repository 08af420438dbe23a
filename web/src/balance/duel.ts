import type { Fighter, Odds, Side } from "lanista";
import { type Slider, slider } from "../shell/controls.ts";
import { type Child, h, note } from "../shell/dom.ts";
import { bar, capitalised, figures, key, percent, shares } from "../shell/figures.ts";

export type Attribute = keyof Fighter;

/** What the sliders span. Larger numbers can be typed. */
export const SPANS = {
  strength: { min: 1, max: 20 },
  constitution: { min: 1, max: 40 },
  dexterity: { min: 0, max: 20 },
};

export const OWNERS = { you: "Your", foe: "The foe’s" };

export interface FighterSliders extends Record<Attribute, Slider> {
  element: HTMLElement;
  fighter(): Fighter;
}

export function fighterSliders(side: Side, start: Fighter): FighterSliders {
  const make = (attribute: Attribute) => {
    const names = { label: capitalised(attribute), name: `${OWNERS[side]} ${attribute}` };
    return slider({ ...names, ...SPANS[attribute], value: start[attribute], open: true });
  };
  const [strength, constitution, dexterity] = [make("strength"), make("constitution"), make("dexterity")];
  const legend = h("legend", {}, side === "you" ? "You" : "The foe");
  return {
    strength,
    constitution,
    dexterity,
    element: h("fieldset", { class: side }, legend, strength.element, constitution.element, dexterity.element),
    fighter: () => ({ strength: strength.value(), constitution: constitution.value(), dexterity: dexterity.value() }),
  };
}

export function drawOdds(odds: Odds): Child {
  const outcomes = [
    ["you", "You win", odds.win],
    ["stone", "Both die", odds.both_die],
    ["sand", "Draw", odds.draw],
    ["foe", "You lose", odds.loss],
  ] as const;
  const openings = Object.entries(odds.values).map(([name, value]) => bar(capitalised(name), value, percent(value)));
  const measure = odds.measure === "win" ? "chance of winning" : "score, with a draw as half,";
  return [
    figures(outcomes.map(([tone, name, chance]) => [key(tone, name), percent(chance)])),
    shares(outcomes.map(([tone, , chance]) => [tone, chance])),
    typeof odds.length === "number" && h("p", {}, `The bout lasts ${odds.length.toFixed(1)} turns on average.`),
    h("details", {}, h("summary", {}, `Your ${measure} by opening manoeuvre`), openings),
    odds.notices.map((notice) => note(notice)),
  ];
}
