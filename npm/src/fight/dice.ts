import { fill, h } from "../dom.js";
import type { Side, Told } from "../types.js";

type Roll = Extract<Told, { type: "rolled" }>;

/** The log tells of them all. */
const MOST_SHOWN = 8;
/** Where the spots of a d6 lie, on a grid of three by three. */
const SPOTS = [[5], [3, 7], [3, 5, 7], [1, 3, 7, 9], [1, 3, 5, 7, 9], [1, 3, 4, 6, 7, 9]];

function die({ dice }: Roll, face: number | string, isDropped: boolean): HTMLElement {
  const kind = isDropped ? "die dropped" : "die";
  const spots = typeof face === "number" && /^\d*d6(?!\d)/.test(dice) && SPOTS[face - 1];
  if (!spots) return h("span", { class: kind }, h("b", {}, String(face)), h("small", {}, dice));
  const grid = Array.from({ length: 9 }, (_, place) => h("i", { class: spots.includes(place + 1) && "on" }));
  return h("span", { class: `${kind} spotted` }, grid);
}

/** The dice of the last turn, on the side of whoever rolled them. */
export class Dice {
  readonly element = h("div", { class: "dice", part: "dice", "aria-hidden": "true" });

  /** They tumble only if they are `fresh`. */
  show(events: Told[], fresh: boolean): void {
    const rolls = events.filter((event) => event.type === "rolled");
    const hand = (side: Side) => {
      const thrown = rolls.flatMap((roll, order) => {
        if (roll.side !== side) return [];
        const faces = (roll.faces.length > 0 ? roll.faces : [roll.total]).slice(0, MOST_SHOWN);
        return h(
          "span",
          { class: "roll", style: `--order:${Math.min(order, MOST_SHOWN)}` },
          faces.map((face, place) => die(roll, face, roll.dropped?.includes(place) ?? false)),
        );
      });
      return h("div", { class: side }, thrown.slice(0, MOST_SHOWN));
    };
    this.element.classList.toggle("fresh", fresh);
    fill(this.element, rolls.length > 0 && [hand("you"), hand("foe")]);
  }
}
