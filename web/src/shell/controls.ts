import { type Child, fill, h } from "./dom.ts";
import { problemLine } from "./messages.ts";

export const field = (label: string, control: HTMLElement) =>
  h("label", { class: "field" }, h("span", {}, label), control);

export const tick = (label: Child, box: HTMLInputElement) => h("label", { class: "tick" }, box, h("span", {}, label));

export const checkbox = (name: string) => h("input", { type: "checkbox", name });

export const options = (choices: Iterable<readonly [value: string, text: string]>) =>
  Array.from(choices, ([value, text]) => h("option", { value }, text));

/** Gives a menu new choices. It keeps its own if that is among them, and otherwise takes the first. */
export function offer(menu: HTMLSelectElement, choices: readonly (readonly [value: string, text: string])[]): void {
  const chosen = menu.selectedIndex < 0 ? undefined : menu.value;
  if (String(Array.from(menu.options, ({ value, text }) => [value, text])) === String(choices)) return;
  fill(menu, options(choices));
  menu.selectedIndex = Math.max(
    0,
    choices.findIndex(([value]) => value === chosen),
  );
}

export const select = (choices: Record<string, string>, name?: string) =>
  h("select", { name }, options(Object.entries(choices)));

export interface Slider {
  element: HTMLElement;
  value(): number;
  set(value: number): void;
}

interface SliderOptions {
  label: string;
  /** For a screen reader, where several sliders share a label. */
  name?: string;
  min: number;
  max: number;
  value: number;
  /** Whether a number above `max` may be typed. */
  open?: boolean;
  /** Whether the range moves in tenths, and any fraction may be typed. */
  fine?: boolean;
}

/** Well within what a number holds exactly. */
const LARGEST_TYPED = 1_000_000_000;

/**
 * A range with a box for the exact number. Its `input` events bubble, with the value already up to date.
 * A number that cannot be used stays in the box, with the reason.
 */
export function slider({ label, name = label, min, max, value, open, fine }: SliderOptions): Slider {
  const most = open ? LARGEST_TYPED : max;
  const range = h("input", { type: "range", min, max, step: fine && 0.1, value, "aria-label": name });
  const box = h("input", { type: "number", min, max: most, step: fine && "any", value });
  box.ariaLabel = `${name}, exactly`;
  const problem = problemLine();
  const refuse = (reason: string) => {
    problem.textContent = reason;
    box.ariaInvalid = reason ? "true" : null;
  };
  const set = (next: number) => {
    value = next;
    range.value = box.value = String(next);
    refuse("");
  };
  range.addEventListener("input", () => set(range.valueAsNumber));
  box.addEventListener("input", () => {
    const wanted = `a ${fine ? "" : "whole "}number from ${min} to ${most.toLocaleString("en-GB")}`;
    refuse(box.validity.valid ? "" : `Type ${wanted}. Until then, ${value} is used.`);
    if (box.value === "" || !box.validity.valid) return;
    value = box.valueAsNumber;
    range.value = box.value;
  });
  box.addEventListener("blur", () => box.validity.valid && set(value));
  return { element: h("div", { class: "slider" }, h("span", {}, label), range, box, problem), value: () => value, set };
}
