import { button, type Child, fill, h, note, row, stack } from "../shell/dom.ts";
import { problemLine } from "../shell/messages.ts";
import type { Input, Job, Output } from "./jobs.ts";
import { Lane } from "./lane.ts";

/** A quick answer comes without a flash of the progress bar. */
const PATIENCE_MS = 250;

export interface Answer<J extends Job> {
  element: HTMLElement;
  ask(input: Input<J>): void;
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

  const lane = new Lane(job, {
    progress: (share) => meter.setAttribute("value", String(share)),
    done: (output) => settle(draw(output, asked)),
    failed: (reason) => settle([], reason),
  });
  signal.addEventListener("abort", () => lane.close());

  function settle(content: Child, reason = ""): void {
    clearTimeout(patience);
    patience = undefined;
    working.hidden = true;
    result.ariaBusy = null;
    problem.textContent = reason;
    fill(result, content);
  }

  function cancel(): void {
    lane.cancel();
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
    lane.ask(input);
  }

  const clear = () => {
    lane.cancel();
    settle([]);
  };
  return { element: h("div", { class: "answer" }, working, problem, result), ask, clear };
}
