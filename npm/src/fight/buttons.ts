import { button, type Child, h } from "../dom.js";
import type { Choice } from "../types.js";

export const initial = (label: string) => [...label.trim().toLowerCase()][0];

/** A label with its key underlined or, if it lacks that letter, set beside it. */
function marked(label: string, key: string | undefined): HTMLElement {
  const letters = [...label.trim()];
  const at = letters.findIndex((letter) => letter.toLowerCase() === key);
  if (at < 0) return h("span", {}, label, key && h("kbd", { "aria-hidden": "true" }, key));
  return h("span", {}, letters.slice(0, at).join(""), h("u", {}, letters[at]), letters.slice(at + 1).join(""));
}

/** A button that the first letter of its label presses too. */
export function keyed(label: string, kind: string, press: () => void): HTMLButtonElement {
  return button({ class: kind, "aria-keyshortcuts": initial(label) }, press, marked(label, initial(label)));
}

/** A move or a reward. One that is not available keeps its place and its focus, and says why. */
export function choiceButton(choice: Choice, press: () => void, remarks: Child): HTMLButtonElement {
  const { name, label, key, available, effect } = choice;
  const attributes = { "data-control": name, "aria-keyshortcuts": key, "aria-disabled": !available && "true" };
  return button(
    attributes,
    () => available && press(),
    marked(label, key),
    available ? remarks : h("small", { class: "why" }, effect),
  );
}
