import { QUOTED, worded } from "lanista/internal";
import { button, fill, h } from "../../shell/dom.ts";
import { asSentence } from "../../shell/explain.ts";
import { announcer } from "../announcer.ts";
import { markOutdated } from "../live.ts";
import type { Flaw } from "./editor.ts";

const MOST_LISTED = 20;

export interface Listed extends Flaw {
  /** Such as "Line 4". */
  place: string;
  goTo?: (() => void) | undefined;
  /** Buttons, each of which puts it right. */
  mends?: { label: string; act(): void }[] | undefined;
}

export function sentence({ message, suggestion }: { message: string; suggestion?: string | undefined }): string {
  return asSentence(suggestion ? `${message}; ${suggestion}` : message);
}

function item({ place, goTo, text, severity, mends = [] }: Listed): HTMLElement {
  const words = text.split(QUOTED).map((part, index) => (index % 2 ? h("code", {}, part) : part));
  const where = place && (goTo ? button(place, goTo) : h("b", {}, place));
  const buttons = mends.map(({ label, act }) => button(label, act));
  return h("li", { class: severity }, where, h("span", {}, words), buttons);
}

/** The strip under an editor: its faults, each with a way to its line. */
export function faultList() {
  const [list, voice] = [h("ul"), announcer()];

  function show(faults: Listed[]): void {
    markOutdated(list, false);
    const more = faults.length > MOST_LISTED && h("li", {}, `And ${faults.length - MOST_LISTED} more.`);
    fill(list, faults.slice(0, MOST_LISTED).map(item), more);
    if (faults.length === 0) fill(list, h("li", { class: "sound" }, "No faults."));
    voice.say(faults[0] ? `${faults[0].place} ${worded(faults[0].text)}` : "No faults.");
  }
  return {
    element: h("div", { class: "faults", tabindex: 0, role: "group", "aria-label": "Faults" }, list, voice.element),
    show,
    /** Until the next `show`. */
    outdate: () => markOutdated(list, true),
  };
}
