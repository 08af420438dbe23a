/** Draws a fighter as his rules have him. */
import type { Side } from "../../types.js";
import { beasts, isACreature } from "./beasts.js";
import { gladiators } from "./gladiators.js";
import { plain } from "./plain.js";
import type { Figures } from "./skeleton.js";

const FIGURES = new Map(Object.entries({ gladiators, plain, beasts }));
/** These words of a look become classes. Any other may be an author's own, and never reaches the page. */
const STYLED = ["small", "large", "green", "purple", "black", "white", "red", "gold"];

/** A word that names no figures gives plain ones. */
export const figuresNamed = (word: string) => FIGURES.get(word) ?? plain;

/** His look may make him another kind of figure than the `usual`. */
export const kindOf = (usual: Figures, look: string[]) =>
  look.some(isACreature) ? beasts : look.includes("person") ? plain : usual;

export function figure(usual: Figures, side: Side, look: string[]): string {
  const classes = STYLED.filter((word) => look.includes(word)).join(" ");
  return `<g class="build ${classes}"><g class="fighter" data-pose="guard">${kindOf(usual, look).body(side, new Set(look))}</g></g>`;
}
