import { field } from "./controls.ts";
import { button, h, row, stack } from "./dom.ts";

/** Text to hand on. It is shown as well as copied, because not every page may use the clipboard. */
export function copyBox(label: string, input: HTMLInputElement | HTMLTextAreaElement) {
  input.readOnly = true;
  input.addEventListener("focus", () => input.select());
  const status = h("small", { role: "status" });
  const copy = async () => {
    input.focus();
    try {
      await navigator.clipboard.writeText(input.value);
      status.textContent = "Copied.";
    } catch {
      status.textContent = "It is selected: copy it by hand.";
    }
  };
  const set = (text: string) => {
    input.value = text;
    status.textContent = "";
  };
  return { element: stack(field(label, input), row(button("Copy", copy), status)), set, copy };
}

export const linkBox = (label: string) => copyBox(label, h("input", { type: "text" }));
