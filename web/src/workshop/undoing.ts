import { dateAndTime } from "lanista/internal";
import { button, h, note } from "../shell/dom.ts";
import { explain } from "../shell/explain.ts";
import { problemLine } from "../shell/messages.ts";
import { announcer } from "./announcer.ts";
import { openDialog } from "./part.ts";
import type { Draft } from "./project/draft.ts";
import { beforeStep } from "./project/history.ts";
import type { Change, Step } from "./project/project.ts";
import { checkSize } from "./project/project.ts";

const subject = (change: Change) => ("name" in change ? change.name : `the ${change.part}`);

/** A file that a step added has nothing to be put back. */
const replacedBy = (step: Step): Step => ({ ...step, changes: step.changes.filter(({ to }) => to !== null) });

/** Lists what has been replaced or removed. To put one thing back leaves all else as it is, and can itself be undone. */
function showHistory(draft: Draft, signal: AbortSignal, reveal: (reverse: Step) => void): void {
  const problem = problemLine();
  const item = (step: Step) => {
    const things = new Intl.ListFormat("en-GB").format(step.changes.map(subject));
    const putBack = () => {
      try {
        const project = beforeStep(draft.project, step);
        checkSize(project);
        dialog.close();
        draft.edit(project, { label: `Put back ${things}` });
        reveal(draft.project.history.done.at(-1) ?? step);
      } catch (error) {
        problem.textContent = explain(error);
      }
    };
    const about = h("div", {}, h("strong", {}, step.label), note(dateAndTime(step.time)));
    return h("li", { class: "row" }, about, button(`Put back ${things}`, putBack));
  };
  const steps = draft.project.history.done.map(replacedBy).filter(({ label, changes }) => label && changes.length > 0);
  const dialog = openDialog(
    "History",
    signal,
    note(
      steps.length > 0
        ? "You can put back what any of these replaced. What is there now is then listed here too."
        : "Whatever you replace or remove will be listed here, to be put back.",
    ),
    problem,
    h("ul", { class: "saved-games" }, steps.reverse().map(item)),
  );
}

/** A box that is no part of the project, such as the editor's search, keeps the browser's own Undo. */
function isElsewhere(event: Event): boolean {
  const [target] = event.composedPath();
  const isOtherBox = target instanceof HTMLInputElement && target.type === "text" && !target.closest(".cast");
  return isOtherBox || document.querySelector("dialog[open]") !== null;
}

/** Undo, Redo and History, as buttons and as keys. `reveal` shows the author where a step has changed something. */
export function undoing(draft: Draft, signal: AbortSignal, reveal: (reverse: Step) => void): HTMLElement {
  const voice = announcer();
  function travel(from: "done" | "undone"): void {
    const step = draft.project.history[from].at(-1);
    if (!step) return;
    draft.travel(from);
    reveal(draft.project.history[from === "done" ? "undone" : "done"].at(-1) ?? step);
    voice.say(`${from === "done" ? "Undone" : "Done again"}: ${step.label ?? "typing"}.`);
  }
  function take(event: Event, from: "done" | "undone"): void {
    if (isElsewhere(event)) return;
    event.preventDefault();
    travel(from);
  }

  function pressed(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    // On a keyboard with no Latin letters, a shortcut goes by the key's place.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
    if (letter === "Z") take(event, event.shiftKey ? "undone" : "done");
    else if (letter === "Y" && event.ctrlKey) take(event, "undone");
  }
  /** The browser's own menu. */
  function asked(event: InputEvent): void {
    if (event.inputType.startsWith("history")) take(event, event.inputType === "historyUndo" ? "done" : "undone");
  }
  addEventListener("keydown", pressed, { signal, capture: true });
  addEventListener("beforeinput", asked, { signal, capture: true });

  const buttons = { done: button("Undo", () => travel("done")), undone: button("Redo", () => travel("undone")) };
  function edited(): void {
    for (const from of ["done", "undone"] as const) {
      const step = draft.project.history[from].at(-1);
      buttons[from].ariaDisabled = String(!step);
      buttons[from].title = step ? (step.label ?? "Typing") : "";
    }
  }
  draft.watch({ edited }, signal);
  edited();
  const history = button("History", () => showHistory(draft, signal, reveal));
  return h("div", { class: "row undoing" }, buttons.done, buttons.undone, history, voice.element);
}
