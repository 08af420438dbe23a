import { fill, h } from "../dom.js";
import type { NumbersView, Told } from "../index.js";

const MOST_COUNTERS = 120n;
/** Of a heap too large to draw, only the top is shown, with this many places of those just taken. */
const PLACES_ABOVE = 20n;
const FEW_COUNTERS = 40n;
const LARGEST_LABEL = 999n;

export const grouped = (whole: string | bigint) => BigInt(whole).toLocaleString("en-GB");

const takings = (events: Told[]) => events.filter((event) => event.type === "took");

/** The counters, numbered from the last one up. Pointing at one takes it and all above; the buttons do the same. */
export class Tray {
  readonly element = h("div", { class: "tray", part: "tray", "aria-hidden": "true" });
  /** Each counter in the heap, with the play that would reach it. */
  #heap: [count: bigint, counter: HTMLElement][] = [];

  constructor(readonly take: (count: bigint) => void) {}

  /** `events` are those of the whole game, and `latest` those to animate. */
  show(view: NumbersView, events: Told[], latest: Told[], live: boolean): void {
    const [goal, opening] = [BigInt(view.goal), BigInt(view.opening)];
    const window = (goal / 20n) * 20n + PLACES_ABOVE * 2n;
    const top = opening <= MOST_COUNTERS || opening < window ? opening : window;
    const hidden = top > MOST_COUNTERS ? ((top - MOST_COUNTERS + 19n) / 20n) * 20n : 0n;
    const [all, fresh] = [takings(events), takings(latest)];
    const taker = (among: typeof all, number: bigint) =>
      among.find((took) => number > BigInt(took.goal) && number <= BigInt(took.goal) + BigInt(took.count));

    const counters = h("div", { class: `counters ${view.to_move} ${top > FEW_COUNTERS ? "many" : ""}` });
    this.#heap = [];
    for (let number = hidden + 1n; number <= top; number++) {
      const counter = h("span", { class: "counter" });
      counters.append(counter);
      if (number > goal) {
        const justNow = taker(fresh, number);
        counter.className += ` gone ${taker(all, number)?.side ?? ""} ${justNow ? "fresh" : ""}`;
        if (justNow) counter.style.setProperty("--beat", String(fresh.indexOf(justNow)));
        continue;
      }
      const count = goal - number + 1n;
      if (top <= LARGEST_LABEL) counter.textContent = String(number);
      this.#heap.push([count, counter]);
      if (live && count >= BigInt(view.least) && count <= BigInt(view.limit)) this.#offer(counter, number, count);
    }
    fill(this.element, hidden > 0n && h("small", {}, `${grouped(hidden)} more lie under these`), counters);
  }

  /** Lifts the counters that a play would take. */
  preview(count: bigint): void {
    for (const [depth, counter] of this.#heap) counter.classList.toggle("chosen", depth <= count);
  }

  #offer(counter: HTMLElement, number: bigint, count: bigint): void {
    counter.dataset.control = `counter ${number}`;
    counter.classList.add("reach");
    counter.addEventListener("click", () => this.take(count));
    counter.addEventListener("pointermove", () => this.preview(count));
    counter.addEventListener("pointerleave", () => this.preview(0n));
  }
}
