import { button, type Child, h } from "../shell/dom.ts";
import type { Step } from "./project/project.ts";

/** Rules, Cast, Story or Publish. */
export interface Part {
  element: HTMLElement;
  /** Brings it up to date: when it comes into sight, and after every edit while it is there. */
  refresh(): void;
  /** It has gone out of sight, so its solving can stop. */
  rest(): void;
  /** Puts the cursor where a step has been undone or done again. `reverse` is the step that would take that back. */
  reveal(reverse: Step): void;
}

/** What is typed, beside what comes of it. */
export function split(label: string, typed: Child, answers: Child): HTMLElement {
  return h(
    "div",
    { class: "split" },
    h("section", { class: "typed", "aria-label": label }, typed),
    h("div", { class: "answers" }, answers),
  );
}

export const bar = (...children: Child[]) => h("div", { class: "row bar-of-tools" }, children);

/** Scraps of a language, each with what it means. */
export const cribList = (all: readonly (readonly [string, string])[]) =>
  h(
    "dl",
    { class: "crib" },
    all.map(([code, meaning]) => h("div", {}, h("dt", {}, h("code", {}, code)), h("dd", {}, meaning))),
  );

/** Buttons that each show one of `sheets`. To begin with, that is the one that is `wanted`, or else the first. */
export function switcher<Name extends string>(
  label: string,
  sheets: Record<Name, HTMLElement>,
  changed: () => void,
  wanted?: NoInfer<Name>,
) {
  const names = Object.keys(sheets) as Name[];
  let shown = wanted ?? names[0];
  const buttons = names.map((name) => button(name, () => show(name)));
  const mark = () => {
    for (const [index, name] of names.entries()) {
      buttons[index]?.setAttribute("aria-pressed", String(name === shown));
      sheets[name].hidden = name !== shown;
    }
  };
  /** A sheet has its height only once it has its answer, so it is first given enough to be scrolled to. */
  function bringUp(name: Name): void {
    sheets[name].classList.add("brought-up");
    element.scrollIntoView({ block: "start" });
  }
  function show(name: Name): void {
    shown = name;
    mark();
    changed();
    // A sheet that would begin below the fold is of no use there.
    if (element.getBoundingClientRect().top > innerHeight / 2) bringUp(name);
  }
  mark();
  const element = h("div", { class: "switcher", role: "group", "aria-label": label }, buttons);
  // It is on the page by the next frame.
  if (wanted) requestAnimationFrame(() => bringUp(wanted));
  return { element, show, shown: () => shown };
}

/** A dialog over the page. It is gone once it is closed, or once the visitor leaves. */
export function openDialog(title: string, signal: AbortSignal, ...content: Child[]): HTMLDialogElement {
  const close = button("Close", () => dialog.close());
  const top = h("div", { class: "row" }, h("h2", {}, title), close);
  const dialog = h("dialog", { class: "workshop-dialog", "aria-label": title }, top, content);
  dialog.addEventListener("close", () => dialog.remove());
  signal.addEventListener("abort", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
