import { Marked } from "marked";
import text from "../../../../docs/duel-reference.md?raw";
import { h } from "../../shell/dom.ts";

/** The manual's page on rule files, for an author who has only this site. */
export function reference(): HTMLElement {
  const element = h("div", { class: "manual" });
  // The text is our own. The pages that it links to are not on this site.
  element.innerHTML = new Marked().parse(text.replace(/^# .*/, ""), { async: false });
  for (const link of element.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  return element;
}
