import { fill, h } from "../dom.js";
import type { GladiatorsView, Side } from "../index.js";

const percent = (share: number) => `${Math.round(100 * share)}%`;
const figure = (label: string, value: string | number) => h("span", {}, `${label} `, h("b", {}, String(value)));

/** One fighter's name, constitution bar and attributes. */
class Plate {
  readonly #name = h("div", { class: "name" });
  readonly #blood = h("div", { class: "blood" });
  readonly #left = h("div", { class: "left" });
  readonly #bar = h("div", { class: "bar", role: "meter", "aria-valuemin": 0, "aria-valuemax": 100 }, this.#blood);
  readonly #figures = h("div", { class: "figures" });
  readonly element: HTMLElement;

  constructor(readonly side: Side) {
    this.element = h("div", { class: `plate ${side}` }, this.#name, this.#left, this.#bar, this.#figures);
  }

  show(view: GladiatorsView, numbers: boolean): void {
    const { name, fighter, full_constitution, damage, dodge_chance } = view[this.side];
    const { labels } = view;
    const full = Math.max(full_constitution, fighter.constitution);
    const share = fighter.constitution / full;
    this.#name.textContent = name;
    this.#left.textContent = numbers ? `${fighter.constitution}/${full}` : "";
    this.#blood.style.width = `${100 * share}%`;
    this.#bar.ariaLabel = `${name}: ${labels.constitution}`;
    this.#bar.ariaValueNow = String(Math.round(100 * share));
    this.#bar.ariaValueText = numbers ? `${fighter.constitution} of ${full}` : percent(share);
    this.#figures.hidden = !numbers;
    const blows = [figure(labels.manoeuvres.bash, damage.bash), figure(labels.manoeuvres.stab, damage.stab)];
    fill(
      this.#figures,
      numbers && h("div", {}, figure(labels.strength, fighter.strength), figure(labels.dexterity, fighter.dexterity)),
      numbers && h("div", {}, ...blows, figure(labels.dodge, percent(dodge_chance))),
    );
  }
}

/** How the bout stands: both fighters, the turn and the range. */
export class Standing {
  readonly #plates = [new Plate("you"), new Plate("foe")];
  readonly plates = h("div", { class: "plates" }, ...this.#plates.map((plate) => plate.element));
  readonly strip = h("div", { class: "strip" });

  show(view: GladiatorsView, numbers: boolean): void {
    for (const plate of this.#plates) plate.show(view, numbers);
    const { labels, range, greatest_range, bout, bouts, turn, turns_left } = view;
    const paces = Array.from({ length: Math.min(greatest_range, 12) }, (_, pace) =>
      h("i", { class: pace < range ? "on" : undefined }),
    );
    fill(
      this.strip,
      (bouts !== undefined || bout > 1) && figure(labels.bout, bouts ? `${bout}/${bouts}` : bout),
      h("span", { class: "range" }, figure(labels.range, range), ...paces),
      !view.outcome && (turns_left === undefined ? figure(labels.turn, turn) : figure(labels.turns_left, turns_left)),
    );
  }
}

/** The same, as a sentence for a screen reader. */
export function spoken(view: GladiatorsView, numbers: boolean): string {
  const left = ({ name, fighter, full_constitution }: GladiatorsView["you"]) =>
    `${name}: ${view.labels.constitution} ${numbers ? fighter.constitution : percent(fighter.constitution / full_constitution)}.`;
  return `${left(view.you)} ${left(view.foe)} ${view.labels.range} ${view.range}.`;
}
