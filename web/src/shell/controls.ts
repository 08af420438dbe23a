import { type Child, h } from "./dom.ts";

export const field = (label: string, control: HTMLElement) =>
  h("label", { class: "field" }, h("span", {}, label), control);

export const tick = (label: Child, box: HTMLInputElement) => h("label", { class: "tick" }, box, h("span", {}, label));

export const checkbox = (name: string) => h("input", { type: "checkbox", name });

export const options = (choices: Iterable<readonly [value: string, text: string]>) =>
  Array.from(choices, ([value, text]) => h("option", { value }, text));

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
}

/** A range with a box for the exact number. Its `input` events bubble, with the value already up to date. */
export function slider({ label, name = label, min, max, value, open }: SliderOptions): Slider {
  const range = h("input", { type: "range", min, max, value, "aria-label": name });
  const box = h("input", { type: "number", min, max: !open && max, value, "aria-label": `${name}, exactly` });
  const set = (next: number) => {
    value = next;
    range.value = box.value = String(next);
  };
  range.addEventListener("input", () => set(range.valueAsNumber));
  box.addEventListener("input", () => {
    if (box.value === "" || !box.validity.valid) return;
    value = box.valueAsNumber;
    range.value = box.value;
  });
  box.addEventListener("blur", () => set(value));
  return { element: h("div", { class: "slider" }, h("span", {}, label), range, box), value: () => value, set };
}
