import { button, type Child, fill, h, note, row, stack } from "../shell/dom.ts";
import { problemLine } from "../shell/messages.ts";
import type { Input, Job, Output } from "./jobs.ts";
import { Lane, type Listener } from "./lane.ts";

/** A quick answer comes without a flash of the progress bar. */
const PATIENCE_MS = 250;

export interface Answer<J extends Job> {
  element: HTMLElement;
  ask(input: Input<J>): void;
  /** Starts on the question that may be asked next, and shows nothing until it is. It gives way to one in hand. */
  foresee(input: Input<J>): void;
  clear(): void;
}

/** The place where a worker's answer appears, with its progress, a way to cancel, and its failure. */
export function answer<J extends Job>(
  job: J,
  signal: AbortSignal,
  draw: (output: Output<J>, input: Input<J>) => Child,
): Answer<J> {
  const [result, problem] = [stack(), problemLine()];
  const meter = h("progress", { "aria-label": "Solving" });
  const working = row(h("span", { class: "muted" }, "Solving…"), meter, button("Cancel", cancel));
  working.hidden = true;
  let asked: Input<J>;
  let patience: ReturnType<typeof setTimeout> | undefined;
  let foreseen: { question: string; found?: { output: Output<J> } } | undefined;

  const listener: Listener<J> = {
    progress: (share) => meter.setAttribute("value", String(share)),
    done(output) {
      if (foreseen) foreseen.found = { output };
      else settle(draw(output, asked));
    },
    failed(reason) {
      if (foreseen) foreseen = undefined;
      else settle([], reason);
    },
  };
  const lane = new Lane(job, listener);
  signal.addEventListener("abort", () => {
    drop();
    lane.close();
  });

  function drop(): void {
    foreseen = undefined;
    lane.cancel();
  }

  function settle(content: Child, reason = ""): void {
    clearTimeout(patience);
    patience = undefined;
    working.hidden = true;
    result.ariaBusy = null;
    problem.textContent = reason;
    fill(result, content);
  }

  function cancel(): void {
    drop();
    const again = button("Solve again", () => ask(asked));
    settle(row(note("Cancelled."), again));
    again.focus();
  }

  function ask(input: Input<J>): void {
    if (signal.aborted) return;
    asked = input;
    result.ariaBusy = "true";
    meter.removeAttribute("value");
    patience ??= setTimeout(() => {
      working.hidden = false;
    }, PATIENCE_MS);
    const begun = foreseen && foreseen.question === JSON.stringify(input) ? foreseen : undefined;
    foreseen = undefined;
    if (!begun) lane.ask(input);
    else if (begun.found) listener.done(begun.found.output);
  }

  function foresee(input: Input<J>): void {
    const question = JSON.stringify(input);
    if (result.ariaBusy || foreseen?.question === question) return;
    foreseen = { question };
    lane.ask(input);
  }

  const clear = () => {
    drop();
    settle([]);
  };
  return { element: h("div", { class: "answer" }, working, problem, result), ask, foresee, clear };
}
