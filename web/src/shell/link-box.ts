import { field } from "./controls.ts";
import { button, h, row, stack } from "./dom.ts";

/** A link to hand on. It is shown as well as copied, because not every page may use the clipboard. */
export function linkBox(label: string) {
  const input = h("input", { type: "text", readonly: true, onfocus: () => input.select() });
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
  const set = (href: string) => {
    input.value = href;
    status.textContent = "";
  };
  return { element: stack(field(label, input), row(button("Copy", copy), status)), set, copy };
}
