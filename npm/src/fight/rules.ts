import { type Child, h } from "../dom.js";
import type { Choice } from "../types.js";
import { gearOf, type Showing } from "./showing.js";

/** The rules in short, and what each move would do from here. */
export function rulesSheet({ view, numbers }: Showing): Child {
  const entry = ({ label, help, effect, available }: Choice) => [
    h("dt", {}, label),
    h("dd", {}, help, help && " ", (numbers || !available) && h("em", {}, effect)),
  ];
  return [
    h("p", {}, h("b", {}, view.labels.title), ". ", view.labels.summary),
    view.intro && h("p", {}, h("b", {}, view.foe.name), ". ", view.intro),
    [view.foe, view.you].map(
      (side) => gearOf(side).length > 0 && h("p", {}, h("b", {}, side.name), ". ", gearOf(side).join(" ")),
    ),
    h("dl", {}, (view.phase === "reward" ? view.rewards : view.moves).map(entry)),
    numbers && view.reference.length > 0 && h("pre", { tabindex: 0 }, view.reference.join("\n")),
  ];
}
