import { fill, h } from "../dom.js";
import type { GladiatorsView, Side, Told } from "../index.js";

/** The events turn by turn, with those between two bouts apart. */
function entries(events: Told[]): Told[][] {
  const groups: Told[][] = [];
  for (const event of events) {
    const opens = event.type === "chose" ? event.side === "you" : event.type === "earned";
    if (opens || groups.length === 0) groups.push([]);
    groups.at(-1)?.push(event);
  }
  return groups;
}

function words(event: Told, view: GladiatorsView, numbers: boolean): string {
  // Line mode leaves your own choice unsaid, since you typed it.
  if (event.type === "chose")
    return event.text || `${view[event.side].name}: ${view.labels.manoeuvres[event.manoeuvre]}`;
  if (numbers || !("damage" in event) || !event.text.includes(String(event.damage))) return event.text;
  return `${view[wounded(event)].name}: ${view.labels.damage}`;
}

/** Who lost constitution. */
export function wounded({ type, side }: Extract<Told, { damage: number }>): Side {
  return (side === "you") === (type === "hit") ? "you" : "foe";
}

export function lines(events: Told[], view: GladiatorsView, numbers: boolean): string[] {
  return events.map((event) => words(event, view, numbers)).filter(Boolean);
}

/** What has happened in this bout, with the last turn in sight. */
export class Log {
  readonly element = h("div", { class: "log", part: "log", role: "group", "aria-label": "Log", tabindex: 0 });

  show(view: GladiatorsView, events: Told[], numbers: boolean): void {
    const told = entries(events).map((entry) => lines(entry, view, numbers));
    if (view.bout === 1) told[0]?.push(view.labels.summary);
    const shown = told.filter((entry) => entry.length > 0);
    fill(this.element, ...shown.map((entry) => h("p", {}, ...entry.map((line) => h("span", {}, line)))));
    this.scroll();
  }

  scroll(): void {
    const last = this.element.lastElementChild as HTMLElement | null;
    this.element.scrollTop = last?.offsetTop ?? 0;
  }
}
