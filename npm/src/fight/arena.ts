import { fill, h, wantsMotion } from "../dom.js";
import type { DuelView, Exchange, Side, Told } from "../types.js";
import { beats } from "./events.js";
import { figure, figuresNamed, kindOf } from "./figures/index.js";
import { isPose } from "./figures/skeleton.js";
import { type Pictures, pictureOf, portrait, posePortrait } from "./pictures.js";
import type { Showing } from "./showing.js";

const SIDES = ["foe", "you"] as const;
const WIND_UPS = new Map(Object.entries({ bash: "windup", stab: "coil" }));
/** How far a fighter stands from the centre at most, in the drawing's units. */
const FARTHEST = 126;
const WIND_UP_MS = 200;
const BEAT_MS = 900;
const PETALS = ["#c2402a", "#e3b52d", "#4f9a4a", "#fff6c8"];
/** Where a blow that is stopped meets the guard, and where one that lands draws blood. */
const MARKS = `<path class="clash" d="M44-88l4 11 11-5-6 10 11 5-12 2 3 12-9-8-7 9v-12l-12-2 11-5-6-10 10 4z"/>
  <path class="splash" d="M4-74q-16-16-26-12 8 2 16 11-14-4-24 2 12-1 22 3-10 4-13 13 10-8 25-10z"/>`;

function finalPose({ outcome, yielded }: DuelView, side: Side): string | undefined {
  if (!outcome) return undefined;
  if (outcome === (side === "you" ? "you_escape" : "foe_escapes")) return "retreat";
  if (outcome === (side === "you" ? "win" : "loss")) return "victor";
  if (outcome === "win" || outcome === "loss" || outcome === "both_die") return yielded ? "yielded" : "fallen";
  return "guard";
}

function scene(word: string, view: DuelView): string {
  const usual = figuresNamed(word);
  const place = (side: Side) => `<g class="place ${side}"><ellipse class="shadow" cy="1" rx="32" ry="5"/>
    <g class="facing">${figure(usual, side, view[side].look)}${MARKS}</g>
    <foreignObject x="-65" y="-136" width="130" height="140"></foreignObject><text class="wound" y="-112"></text></g>`;
  return `<svg viewBox="0 24 400 160" preserveAspectRatio="xMidYMax" aria-hidden="true">${usual.backdrop}
    <g transform="translate(200 168)">${SIDES.map(place).join("")}</g></svg>`;
}

/** The two fighters, drawn or pictured. They only act out what has happened, so a move never waits for them. */
export class Arena {
  readonly element = h("div", { class: "arena", part: "arena" });
  /** How far apart the two stand at their nearest. */
  #gap = 0;
  #cast = "";
  #timers: number[] = [];

  /** Chooses how the fighters look. */
  cast(view: DuelView, word: string, pictures: Pictures): void {
    const own = SIDES.map((side) => pictureOf(pictures, side, view[side].name));
    this.element.hidden = word === "none" && !own.some(Boolean);
    const cast = JSON.stringify([word, own, view.you.look, view.foe.look]);
    if (cast === this.#cast) return;
    this.#cast = cast;
    this.#gap = SIDES.reduce((gap, side) => gap + kindOf(figuresNamed(word), view[side].look).gap / 2, 0);
    this.element.innerHTML = scene(word, view);
    SIDES.forEach((side, index) => {
      const poses = own[index];
      if (!poses) return;
      this.#part(side, ".build").remove();
      fill(this.#part(side, "foreignObject"), portrait(poses));
    });
  }

  /** Shows how things stand, by way of the moves that `events` tell. */
  show({ view, numbers }: Showing, events: Told[]): void {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
    this.#place(view);
    const acts = wantsMotion() ? beats(events).slice(-3) : [];
    acts.forEach((beat, index) => {
      this.#after(index * BEAT_MS, () =>
        this.#act(beat, numbers, index === acts.length - 1 ? view.exchange : undefined),
      );
    });
    this.#celebrate(wantsMotion() && events.some(({ type }) => type === "triumphed"));
    this.#after(acts.length * BEAT_MS, () => this.#pose((side) => finalPose(view, side) ?? view[side].pose));
  }

  #celebrate(isWanted: boolean): void {
    for (const petal of this.element.querySelectorAll(".petal")) petal.remove();
    for (let count = 0; isWanted && count < 40; count++) {
      const style = `left:${(count * 37) % 100}%;--delay:${((count * 7) % 26) / 10}s;background:${PETALS[count % PETALS.length]}`;
      this.element.append(h("i", { class: "petal", style }));
    }
  }

  #act(beat: Told[], numbers: boolean, exchange: Exchange | null | undefined): void {
    const poseOf = (side: Side) =>
      beat.filter((event) => event.type === "moved").find((event) => event.side === side)?.pose;
    this.#pose((side) => WIND_UPS.get(poseOf(side) ?? ""));
    this.#after(WIND_UP_MS, () => this.#pose(poseOf));
    this.#after(WIND_UP_MS + 100, () => {
      for (const side of SIDES) {
        const own = beat.filter((event) => "side" in event && event.side === side);
        const changes = own.flatMap((event) => {
          if (event.type === "healed") return numbers ? `+${event.points}` : "+";
          return event.type === "wounded" ? (numbers ? `−${event.damage}` : "✸") : [];
        });
        const isHurt = own.some(({ type }) => type === "wounded");
        const hasDodged = own.some((event) => event.type === "dodged" && event.succeeded);
        if (hasDodged || (exchange?.stopped && exchange.stopped !== side)) this.#flash(side, ".clash");
        if (changes.length > 0) this.#float(side, changes.join(" "), isHurt);
        if (!isHurt) continue;
        this.#flash(side, ".splash");
        this.#part(side, ".fighter").animate({ translate: ["0", "-9px", "2px", "0"], opacity: [1, 0.55, 1] }, 320);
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
    const nearest = Math.max(this.element.querySelector(".portrait") ? 80 : 0, this.#gap / 2);
    const share = distance ? (distance.value - distance.least) / Math.max(distance.most - distance.least, 2) : 0.1;
    const out = nearest + (FARTHEST - nearest) * share;
    this.#part("you").style.translate = `${outcome === "you_escape" ? -FARTHEST - 40 : -out}px`;
    this.#part("foe").style.translate = `${outcome === "foe_escapes" ? FARTHEST + 40 : out}px`;
  }

  #flash(side: Side, mark: string): void {
    this.#part(side, mark).animate({ opacity: [1, 1, 0] }, 600);
  }

  #float(side: Side, text: string, isHurt: boolean): void {
    const wound = this.#part(side, ".wound");
    wound.classList.toggle("hurt", isHurt);
    wound.textContent = text;
    wound.animate({ opacity: [1, 1, 0], translate: ["0 12px", "0 -2px", "0 -8px"] }, 1200);
  }
}
