import type { Fault } from "lanista";
import { type Child, fill, h, note, stack } from "../shell/dom.ts";
import { problemLine } from "../shell/messages.ts";
import type { Input, Job, Output } from "../solver/jobs.ts";
import { Lane } from "../solver/lane.ts";

export interface Live<J extends Job> {
  element: HTMLElement;
  /** The same question as the last is not solved again. */
  ask(input: Input<J>): void;
  /** Drops the question in hand, and says why there is none. */
  suspend(reason: string): void;
  /** Drops the question in hand if it is still being solved. An answer that has come stays. */
  rest(): void;
  /** What the engine found wrong in solving the last question. */
  fault(): Fault | undefined;
}

/** Fades what no longer answers the text on the page, and takes it from the keyboard and from screen readers. */
export function markOutdated(element: HTMLElement, isOutdated: boolean): void {
  element.inert = isOutdated;
  element.classList.toggle("outdated", isOutdated);
}

interface LiveOptions<J extends Job> {
  /** The engine has found a fault in solving. */
  faulted?(): void;
  /** What to ask first, for an answer at once, and whether the answer to that is as good as any. */
  firstLook?: { ask(input: Input<J>): Input<J>; isFinal(output: Output<J>): boolean };
  /** Where `draw` puts more of the answer. It fades and empties with the rest. */
  elsewhere?: HTMLElement;
}

/** An answer that follows the author's typing. The last one stays, faded, so that the page does not jump. */
export function live<J extends Job>(
  job: J,
  signal: AbortSignal,
  draw: (output: Output<J>, input: Input<J>) => Child,
  { faulted, firstLook, elsewhere = h("div") }: LiveOptions<J> = {},
): Live<J> {
  const [result, problem, why] = [stack(), problemLine(), h("p", { class: "why" })];
  const meter = h("progress", { "aria-label": "Solving", hidden: true });
  const element = h("div", { class: "live" }, meter, why, problem, result);
  let asked: Input<J> | undefined;
  let fault: Fault | undefined;
  let isAFirstLook = false;

  function show(state: { isSolving?: boolean; reason?: string; failure?: string; isCurrent?: boolean }): void {
    element.ariaBusy = state.isSolving ? "true" : null;
    meter.hidden = !state.isSolving;
    meter.removeAttribute("value");
    why.textContent = state.reason ?? "";
    problem.textContent = state.failure ?? "";
    for (const place of [result, elsewhere]) markOutdated(place, !state.isCurrent);
  }

  const lane: Lane<J> = new Lane(job, {
    progress: (share) => meter.setAttribute("value", String(share)),
    done(output) {
      if (asked === undefined) return;
      const isRough = isAFirstLook && !firstLook?.isFinal(output);
      fill(result, draw(output, asked), isRough && note("This is a first look. A closer answer is on its way."));
      show({ isCurrent: true, isSolving: isRough });
      isAFirstLook = false;
      if (isRough) lane.ask(asked);
    },
    failed(failure, found) {
      // A question that is too large is no fault of the rules.
      fault = found?.kind === "too_large" ? undefined : found;
      // Only a failure of the page's own is worth another try.
      if (!found) asked = undefined;
      for (const place of [result, elsewhere]) fill(place);
      show({ failure });
      if (fault) faulted?.();
    },
  });
  signal.addEventListener("abort", () => lane.close());

  function suspend(reason: string): void {
    asked = fault = undefined;
    lane.cancel();
    show({ reason });
  }

  return {
    element,
    ask(input) {
      if (signal.aborted || JSON.stringify(input) === JSON.stringify(asked)) return;
      [asked, fault, isAFirstLook] = [input, undefined, firstLook !== undefined];
      show({ isSolving: true });
      lane.ask(firstLook?.ask(input) ?? input);
    },
    fault: () => fault,
    suspend,
    rest() {
      if (element.ariaBusy) suspend("");
    },
  };
}
