import { button, h } from "../dom.js";
import type { NumbersView } from "../index.js";
import { grouped } from "./tray.js";

/** With more plays than this to choose from, the play is typed. */
const MOST_BUTTONS = 20n;

export interface PlayActions {
  take(count: bigint): void;
  preview(count: bigint): void;
  refuse(reason: string): void;
}

function buttons(least: bigint, limit: bigint, { take, preview }: PlayActions): HTMLElement {
  const row = h("div", { class: "row plays" });
  for (let count = least; count <= limit; count++) {
    const play = button({ "aria-label": `Take ${count}`, "data-count": `${count}` }, () => take(count), `${count}`);
    for (const type of ["pointermove", "focus"]) play.addEventListener(type, () => preview(count));
    for (const type of ["pointerleave", "blur"]) play.addEventListener(type, () => preview(0n));
    row.append(play);
  }
  return row;
}

function typed(least: bigint, limit: bigint, { take, refuse }: PlayActions): HTMLElement {
  const span = `${grouped(least)} to ${grouped(limit)}`;
  const input = h("input", { inputmode: "numeric", autocomplete: "off", "aria-label": `How many, from ${span}` });
  input.placeholder = span;
  // Not a form: a sandboxed frame may not submit one.
  const submit = () => {
    const digits = input.value.trim().replace(/(?<=\d)[, ](?=\d{3}(\D|$))/g, "");
    const count = /^\d{1,19}$/.test(digits) ? BigInt(digits) : undefined;
    if (count === undefined) return refuse(`Type a whole number from ${span}.`);
    input.select();
    take(count);
  };
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    // Or the same press would go on to the button that takes this field's place when the game ends.
    event.preventDefault();
    submit();
  });
  return h("div", { class: "row" }, input, button({ class: "primary" }, submit, "Take"));
}

/** The way to choose a play. It lasts for a whole game, so that the focus stays where it is. */
export function playChooser(view: NumbersView, actions: PlayActions): HTMLElement {
  const [least, limit] = [BigInt(view.least), BigInt(view.limit)];
  return (limit - least < MOST_BUTTONS ? buttons : typed)(least, limit, actions);
}
