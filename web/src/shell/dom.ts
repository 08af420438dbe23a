/** The pieces that the page's views are laid out with. */
import { type Child, h, worded } from "lanista/internal";

export { type Child, fill, h, svg } from "lanista/internal";

export const stack = (...children: Child[]) => h("div", { class: "stack" }, children);

export const row = (...children: Child[]) => h("div", { class: "row" }, children);

/** A row of buttons that share its width. */
export const spread = (...children: Child[]) => h("div", { class: "row spread" }, children);

export const note = (...children: Child[]) => h("p", { class: "muted" }, children);

/** What the engine has to say beside an answer. */
export const noticeList = (notices: readonly string[]) => notices.map((notice) => note(worded(notice)));

export const panel = (title: string, ...children: Child[]) =>
  h("section", { class: "panel" }, h("h2", {}, title), children);

export const heading = (title: string, lead: Child) =>
  h("div", { class: "heading" }, h("h1", {}, title), h("p", {}, lead));

export const link = (href: string, text: string, style?: string) => h("a", { href, class: style }, text);

export const button = (text: string, onclick: () => void, style?: string) =>
  h("button", { type: "button", class: style, onclick }, text);

/** Lets something wide scroll sideways, by keyboard too. */
export const scroller = (label: string, child: Child) =>
  h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": label }, child);
