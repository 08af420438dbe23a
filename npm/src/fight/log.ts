import { fill, h } from "../dom.js";
import type { Told } from "../types.js";
import { rounds } from "./events.js";
import { gearOf, type Showing } from "./showing.js";

/** Older ones are in the review. Drawing thousands would slow every move. */
const MOST_ENTRIES = 100;

function words(event: Told, { view, numbers }: Showing): string {
  // Line mode leaves your own choice unsaid, since you typed it.
  if (event.type === "moved" && !event.text) {
    const label = view.moves.find(({ name }) => name === event.name)?.label;
    return label ? `${view[event.side].name}: ${label}` : "";
  }
  if (numbers) return event.text;
  if (event.type === "rolled") return "";
  if (event.type === "healed") return `${view[event.side].name}: ${view[event.side].life.label} ↑`;
  const tellsItsSize = event.type === "wounded" && event.text.includes(String(event.damage));
  return tellsItsSize ? `${view[event.side].name}: ${view.labels.damage}` : event.text;
}

export function lines(events: Told[], shown: Showing): string[] {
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
        const line = words(event, shown);
        // What the rules say in their own words, such as a trainer's advice, must not be lost among the figures.
        const style = event.type === "said" ? `said ${event.side}` : event.type;
        return line && !elsewhere.includes(line) ? h("span", { class: style }, line) : [];
      }),
    );
    if (all.length <= MOST_ENTRIES) {
      // Between bouts these lines are still among the events.
      const interlude =
        view.bout > 1 && !view.is_a_run
          ? view.interlude.filter((line) => !events.some(({ text }) => text === line))
          : [];
      entries[0]?.unshift(...(view.outcome ? [] : interlude).map((line) => h("span", {}, line)));
      entries[0]?.push(...gearOf(view.foe).map((line) => h("span", { class: "gear" }, line)));
      if (view.bout === 1 && view.labels.summary && !view.is_a_run)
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
