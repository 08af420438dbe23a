import type { Fighter, Side } from "lanista";
import { type Slider, slider } from "../shell/controls.ts";
import { h } from "../shell/dom.ts";
import { capitalised } from "../shell/figures.ts";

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
