import { fill, h } from "../dom.js";
import type { AnyTold } from "../types.js";
import { cueOf, rounds } from "./cues.js";
import type { Showing } from "./showing.js";

/** Older ones are in the review. Drawing thousands would slow every move. */
const MOST_ENTRIES = 100;

function words(event: AnyTold, { view, numbers, wound }: Showing): string {
  const cue = cueOf(event);
  // Line mode leaves your own choice unsaid, since you typed it.
  if (cue.type === "moved" && !event.text) {
    const label = view.moves.find(({ name }) => name === cue.name)?.label;
    return label ? `${view[cue.side].name}: ${label}` : "";
  }
  if (numbers) return event.text;
  if (cue.type === "rolled") return "";
  if (cue.type === "healed") return `${view[cue.side].name}: ${view[cue.side].life.label} ↑`;
  const tellsItsSize = cue.type === "wounded" && event.text.includes(String(cue.damage));
  return tellsItsSize ? `${view[cue.side].name}: ${wound}` : event.text;
}

export function lines(events: AnyTold[], shown: Showing): string[] {
  return events.map((event) => words(event, shown)).filter(Boolean);
}

/** What has happened in this bout, with the last turn in sight. */
export class Log {
  readonly element = h("div", { class: "log", part: "log", role: "group", "aria-label": "Log", tabindex: 0 });

  /** `elsewhere` are lines that the screen already shows. */
  show(shown: Showing, elsewhere: string[]): void {
    const { view, events } = shown;
    const all = rounds(events);
    const entries = all.slice(-MOST_ENTRIES).map((round) =>
      round.flatMap((event) => {
        const [line, cue] = [words(event, shown), cueOf(event)];
        // What the rules say in their own words, such as a trainer's advice, must not be lost among the figures.
        const style = cue.type === "said" && `said ${cue.side}`;
        return line && !elsewhere.includes(line) ? h("span", { class: style }, line) : [];
      }),
    );
    if (all.length <= MOST_ENTRIES) {
      // Between bouts these lines are still among the events.
      const interlude = view.bout > 1 ? view.interlude.filter((line) => !events.some(({ text }) => text === line)) : [];
      entries[0]?.unshift(...(view.outcome ? [] : interlude).map((line) => h("span", {}, line)));
      if (view.bout === 1 && view.labels.summary)
        entries[0]?.unshift(h("span", { class: "summary" }, view.labels.summary));
    }
    fill(
      this.element,
      entries.map((entry) => entry.length > 0 && h("p", {}, entry)),
    );
    this.scroll();
  }

  /** The height that the last turn needs. */
  get needs(): number {
    return (this.element.lastElementChild as HTMLElement | null)?.offsetHeight ?? 0;
  }

  scroll(): void {
    this.element.style.setProperty("--needs", `${this.needs + 2}px`);
    const last = this.element.lastElementChild as HTMLElement | null;
    this.element.scrollTop = last?.offsetTop ?? 0;
  }
}
