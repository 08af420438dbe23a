import { fill, h, wantsMotion } from "../dom.js";
import type { DuelView, Side, Told } from "../types.js";
import { beats } from "./events.js";
import { beasts } from "./figures/beasts.js";
import { gladiators } from "./figures/gladiators.js";
import { plain } from "./figures/plain.js";
import { type Figures, isPose } from "./figures/skeleton.js";
import { type Pictures, pictureOf, portrait, posePortrait } from "./pictures.js";
import type { Showing } from "./showing.js";

const SIDES = ["foe", "you"] as const;
const FIGURES = new Map(Object.entries({ gladiators, plain, beasts }));
const WIND_UPS = new Map(Object.entries({ bash: "windup", stab: "coil" }));
/** How far a fighter stands from the centre at most, in the drawing's units. */
const FARTHEST = 126;
const WIND_UP_MS = 200;
const BEAT_MS = 900;

function finalPose({ outcome, yielded }: DuelView, side: Side): string | undefined {
  if (!outcome) return undefined;
  if (outcome === (side === "you" ? "you_escape" : "foe_escapes")) return "retreat";
  if (outcome === (side === "you" ? "win" : "loss")) return "victor";
  if (outcome === "win" || outcome === "loss" || outcome === "both_die") return yielded ? "yielded" : "fallen";
  return "guard";
}

function scene({ backdrop, body }: Figures): string {
  const place = (side: Side) => `<g class="place ${side}"><ellipse class="shadow" cy="1" rx="32" ry="5"/>
    <g class="facing"><g class="fighter">${body(side)}</g></g>
    <foreignObject x="-65" y="-136" width="130" height="140"></foreignObject><text class="wound" y="-118"></text></g>`;
  return `<svg viewBox="0 24 400 160" preserveAspectRatio="xMidYMax" aria-hidden="true">${backdrop}
    <g transform="translate(200 168)">${SIDES.map(place).join("")}</g></svg>`;
}

/** The two fighters, drawn or pictured. They only act out what has happened, so a move never waits for them. */
export class Arena {
  readonly element = h("div", { class: "arena", part: "arena" });
  #figures = plain;
  #cast = "";
  #timers: number[] = [];

  /** Chooses how the fighters look. A word that names no figures gives plain ones. */
  cast(view: DuelView, word: string, pictures: Pictures): void {
    const own = SIDES.map((side) => pictureOf(pictures, side, view[side].name));
    this.element.hidden = word === "none" && !own.some(Boolean);
    const cast = JSON.stringify([word, own]);
    if (cast === this.#cast) return;
    this.#cast = cast;
    this.#figures = FIGURES.get(word) ?? plain;
    this.element.innerHTML = scene(this.#figures);
    SIDES.forEach((side, index) => {
      const poses = own[index];
      if (!poses) return;
      this.#part(side, ".facing").remove();
      fill(this.#part(side, "foreignObject"), portrait(poses));
    });
  }

  /** Shows how things stand, by way of the moves that `events` tell. */
  show({ view, numbers }: Showing, events: Told[]): void {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
    this.#place(view);
    const acts = wantsMotion() ? beats(events).slice(-3) : [];
    acts.forEach((beat, index) => {
      this.#after(index * BEAT_MS, () => this.#act(beat, numbers));
    });
    this.#after(acts.length * BEAT_MS, () => this.#pose((side) => finalPose(view, side) ?? view[side].pose));
  }

  #act(beat: Told[], numbers: boolean): void {
    const poseOf = (side: Side) =>
      beat.filter((event) => event.type === "moved").find((event) => event.side === side)?.pose;
    this.#pose((side) => WIND_UPS.get(poseOf(side) ?? ""));
    this.#after(WIND_UP_MS, () => this.#pose(poseOf));
    this.#after(WIND_UP_MS + 100, () => {
      for (const event of beat) {
        if (event.type === "healed") this.#float(event.side, numbers ? `+${event.points}` : "+");
        if (event.type !== "wounded") continue;
        this.#float(event.side, numbers ? `−${event.damage}` : "✸");
        const flinch = { translate: ["0", "-9px", "2px", "0"], opacity: [1, 0.55, 1] };
        this.#part(event.side, ".fighter").animate(flinch, 320);
      }
    });
  }

  #pose(choose: (side: Side) => string | null | undefined): void {
    for (const side of SIDES) {
      const [fighter, pose] = [this.#part(side, ".fighter"), choose(side) ?? "guard"];
      fighter.dataset.pose = isPose(pose) ? pose : "guard";
      if (fighter.matches(".portrait")) posePortrait(fighter, pose);
    }
  }

  #after(milliseconds: number, act: () => void): void {
    if (milliseconds === 0) act();
    else this.#timers.push(setTimeout(act, milliseconds));
  }

  #part(side: Side, selector = ""): SVGElement {
    return this.element.querySelector(`.place.${side} ${selector}`) as SVGElement;
  }

  #place({ distance, outcome }: DuelView): void {
    const nearest = this.element.querySelector(".portrait")
      ? Math.max(80, this.#figures.gap / 2)
      : this.#figures.gap / 2;
    const share = distance ? (distance.value - distance.least) / Math.max(distance.most - distance.least, 2) : 0.1;
    const out = nearest + (FARTHEST - nearest) * share;
    this.#part("you").style.translate = `${outcome === "you_escape" ? -FARTHEST - 40 : -out}px`;
    this.#part("foe").style.translate = `${outcome === "foe_escapes" ? FARTHEST + 40 : out}px`;
  }

  #float(side: Side, text: string): void {
    const wound = this.#part(side, ".wound");
    wound.textContent = text;
    wound.animate({ opacity: [1, 1, 0], translate: ["0 12px", "0 -2px", "0 -8px"] }, 1200);
  }
}
