import type { CheckedRules, Fighter, Side } from "lanista";
import { type Slider, slider } from "../shell/controls.ts";
import { h } from "../shell/dom.ts";
import { capitalised } from "../shell/figures.ts";

export const OWNERS = { you: "Your", foe: "The foe’s" };

/** Where the rules have no fighter of their own. */
const USUAL = 10;
/** The article's worked example, and what its sliders span. */
const GLADIATORS = {
  you: { strength: 5, constitution: 10, dexterity: 10 },
  foe: { strength: 8, constitution: 11, dexterity: 10 },
  spans: new Map([
    ["strength", { min: 1, max: 20 }],
    ["constitution", { min: 1, max: 40 }],
  ]),
};

export interface FighterForm {
  element: HTMLElement;
  /** The attributes that are numbers. Larger ones than a slider spans can be typed. */
  sliders: Map<string, Slider & { min: number }>;
  fighter(): Fighter;
}

/** A slider for each of the rules' attributes, or a box for one that is dice or has a name. */
export function fighterForm(side: Side, rules: CheckedRules, isClassic: boolean): FighterForm {
  const start: Fighter = (isClassic ? GLADIATORS[side] : rules[side]) ?? {};
  const sliders: FighterForm["sliders"] = new Map();
  const controls = rules.attributes.map((attribute) => {
    const [label, name] = [capitalised(attribute), `${OWNERS[side]} ${attribute}`];
    const value = start[attribute] ?? USUAL;
    if (typeof value === "string" || rules.dice.includes(attribute)) {
      const box = h("input", { type: "text", value, autocomplete: "off", spellcheck: "false", "aria-label": name });
      return { attribute, element: h("div", { class: "slider" }, h("span", {}, label), box), value: () => box.value };
    }
    const usual = { min: attribute === rules.life ? 1 : Math.min(0, 2 * value), max: Math.max(USUAL, 2 * value) };
    const span = (isClassic && GLADIATORS.spans.get(attribute)) || usual;
    const control = slider({ label, name, ...span, value, open: true });
    sliders.set(attribute, { ...control, min: span.min });
    return { attribute, ...control };
  });
  const legend = h("legend", {}, side === "you" ? "You" : "The foe");
  return {
    element: h(
      "fieldset",
      { class: side },
      legend,
      controls.map(({ element }) => element),
    ),
    sliders,
    fighter: () => Object.fromEntries(controls.map(({ attribute, value }) => [attribute, value()])),
  };
}
