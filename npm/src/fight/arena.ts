import { h, wantsMotion } from "../dom.js";
import type { GladiatorsView, Side, Told } from "../index.js";
import { ARENA, type Pose } from "./drawing.js";
import { wounded } from "./log.js";

const SIDES = ["you", "foe"] as const;
/** How far each fighter stands from the centre, in the drawing's units. */
const NEAREST = 57;
const FARTHEST = 126;
const WIND_UP_MS = 200;
const HOLD_MS = 900;

function restingPose(view: GladiatorsView, side: Side): Pose | undefined {
  if (!view.outcome) return undefined;
  if (view.outcome === "draw") return "guard";
  if (view.outcome === (side === "you" ? "win" : "loss")) return "victor";
  return view.yielded ? "yielded" : "fallen";
}

/** The two drawn fighters. They only act out what has happened, so a move never waits for them. */
export class Arena {
  readonly element = h("div", { class: "arena", part: "arena" });
  #timers: number[] = [];

  constructor() {
    this.element.innerHTML = ARENA;
  }

  /** Shows `view`, by way of the turn that `events` tell. */
  show(view: GladiatorsView, events: Told[], numbers: boolean): void {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
    const pose = (choose: (side: Side) => Pose) => {
      for (const side of SIDES) this.#part(side, ".fighter").dataset.pose = choose(side);
    };
    const strike = () => pose((side) => view[side].last ?? "guard");
    const rest = () => pose((side) => restingPose(view, side) ?? view[side].last ?? "guard");
    this.#place(view);
    if (!events.some((event) => event.type === "chose") || !wantsMotion()) {
      rest();
      return;
    }
    pose((side) => (view[side].last === "bash" ? "windup" : view[side].last === "stab" ? "coil" : "guard"));
    this.#after(WIND_UP_MS, strike);
    this.#after(WIND_UP_MS + 100, () => this.#showWounds(events, numbers));
    this.#after(HOLD_MS, rest);
  }

  #after(milliseconds: number, act: () => void): void {
    this.#timers.push(setTimeout(act, milliseconds));
  }

  #part(side: Side, selector = ""): SVGElement {
    return this.element.querySelector(`.place.${side} ${selector}`) as SVGElement;
  }

  #place({ range, greatest_range }: GladiatorsView): void {
    const out = NEAREST + ((FARTHEST - NEAREST) * (range - 1)) / Math.max(greatest_range - 1, 2);
    this.#part("you").style.translate = `${-out}px`;
    this.#part("foe").style.translate = `${out}px`;
  }

  #showWounds(events: Told[], numbers: boolean): void {
    for (const event of events) {
      if (event.type !== "hit" && event.type !== "riposted") continue;
      const side = wounded(event);
      const wound = this.#part(side, ".wound");
      wound.textContent = numbers ? `−${event.damage}` : "✸";
      wound.animate({ opacity: [1, 1, 0], translate: ["0 12px", "0 -2px", "0 -8px"] }, 1200);
      this.#part(side, ".fighter").animate({ translate: ["0", "-9px", "2px", "0"], opacity: [1, 0.55, 1] }, 320);
    }
  }
}
