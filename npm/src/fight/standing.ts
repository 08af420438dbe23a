import { exact, percent } from "../chance.js";
import { fill, h } from "../dom.js";
import type { Meter, Side } from "../types.js";
import type { Showing } from "./showing.js";

/** A counter with more steps than this is only a number. */
const MOST_PIPS = 12;

const figure = (label: string, value: string | number) => h("span", {}, `${label} `, h("b", {}, String(value)));
const shareOf = ({ value, most }: Meter) => (most > 0 ? Math.min(1, value / most) : 0);

function pips({ value, least, most }: Meter): HTMLElement[] {
  if (least < 0 || most > MOST_PIPS) return [];
  return Array.from({ length: most }, (_, pip) => h("i", { class: pip < value && "on" }));
}

/** A counter is lit while it is not 0. Pips stand for its number, which a screen reader still hears. */
function counter(meter: Meter, before: Meter | undefined): HTMLElement {
  const marks = meter.text ? pips(meter) : [];
  const value = h("b", { class: marks.length > 0 && "unseen" }, meter.text);
  const chip = h(
    "span",
    { class: "counter", part: "counter", "data-counter": meter.name },
    `${meter.label} `,
    value,
    marks,
  );
  chip.classList.toggle("lit", meter.value !== 0);
  chip.classList.toggle("changed", before !== undefined && before.value !== meter.value);
  return chip;
}

/** One fighter's name, life, attributes and counters. */
class Plate {
  readonly #name = h("div", { class: "name" });
  readonly #blood = h("div", { class: "blood" });
  readonly #left = h("div", { class: "left" });
  readonly #bar = h("div", { class: "bar", role: "meter", "aria-valuemin": 0, "aria-valuemax": 100 }, this.#blood);
  readonly #figures = h("div", { class: "figures" });
  readonly #counters = h("div", { class: "counters" });
  #before: Meter[] = [];
  readonly element: HTMLElement;

  constructor(readonly side: Side) {
    const parts = [this.#name, this.#left, this.#bar, this.#figures, this.#counters];
    this.element = h("div", { class: `plate ${side}` }, parts);
  }

  show({ view, numbers }: Showing): void {
    const { name, life, meters } = view[this.side];
    const share = shareOf(life);
    this.#name.textContent = name;
    this.#left.textContent = numbers ? life.text : "";
    this.#left.title = life.label;
    this.#blood.style.width = `${100 * share}%`;
    this.#bar.ariaLabel = `${name}: ${life.label}`;
    this.#bar.ariaValueNow = String(Math.round(100 * share));
    this.#bar.ariaValueText = numbers ? `${life.value} of ${life.most}` : percent(exact(share), 0);

    const attributes = meters
      .filter((meter) => !meter.is_a_counter)
      .map(({ label, text, help }) => (text ? figure(label, text) : h("span", { class: "badge", title: help }, label)));
    this.#figures.hidden = !numbers;
    fill(this.#figures, numbers && attributes.length > 0 && h("div", {}, attributes));
    const chips = meters.map((meter, index) => meter.is_a_counter && counter(meter, this.#before[index]));
    fill(this.#counters, chips);
    this.#before = meters;
  }
}

/** How the bout stands: both fighters, the turn, and the counters that they share. */
export class Standing {
  readonly #plates = [new Plate("you"), new Plate("foe")];
  readonly plates = h("div", { class: "plates" }, ...this.#plates.map((plate) => plate.element));
  readonly strip = h("div", { class: "strip" });

  show(shown: Showing): void {
    for (const plate of this.#plates) plate.show(shown);
    const { labels, shared, bout, bouts, turn, turns_left, outcome } = shown.view;
    fill(
      this.strip,
      (bouts !== undefined || bout > 1) && figure(labels.bout, bouts ? `${bout}/${bouts}` : bout),
      shared.map((meter) => h("span", { class: "range" }, figure(meter.label, meter.text), pips(meter))),
      !outcome && (turns_left === undefined ? figure(labels.turn, turn) : figure(labels.turns_left, turns_left)),
    );
  }
}

/** The same, as a sentence for a screen reader. */
export function spoken({ view, numbers }: Showing): string {
  const told = ({ label, text }: Meter) => `${label} ${text}`;
  const standing = (side: Side) => {
    const { name, life, meters } = view[side];
    const left = `${life.label} ${numbers ? life.value : percent(exact(shareOf(life)), 0)}`;
    const counters = meters.filter((meter) => meter.is_a_counter && meter.value !== 0).map(told);
    return `${name}: ${[left, ...counters].join(", ")}.`;
  };
  return [standing("you"), standing("foe"), ...view.shared.map((meter) => `${told(meter)}.`)].join(" ");
}
