import { fill, h } from "../dom.js";
import { Thinking } from "../solver/thinking.js";
import type { Told } from "../types.js";
import { Arena } from "./arena.js";
import { type Actions, Controls } from "./controls.js";
import { Dice } from "./dice.js";
import { rounds } from "./events.js";
import { ExchangeLine } from "./exchange.js";
import { Hints } from "./hints.js";
import { Log } from "./log.js";
import type { Pictures } from "./pictures.js";
import { fitToWindow } from "./room.js";
import { rulesSheet } from "./rules.js";
import { isAtTheStall, type Showing } from "./showing.js";
import { Standing } from "./standing.js";

/** The least height at which the figures are worth drawing, in pixels. */
const LEAST_SCENE = 110;
/** What twelve buttons need where they stand beside the stage. */
const LEAST_SCREEN = 330;

/** How the element's attributes ask for the fight to look. */
export interface Look {
  figures: string;
  pictures: Pictures;
  hints: boolean;
  readonly: boolean;
}

/** What is said of the foe: what he gives away, and after the bout his tell, or what he had read in your play. */
function bannerOf({ view, events }: Showing): string[] {
  if (!view.outcome) return [view.banner];
  const wanted = isAtTheStall(view) ? ["finished", "read"] : ["triumphed", "read"];
  return [...events.filter(({ type }) => wanted.includes(type)).map(({ text }) => text), view.tell];
}

/** The parts of the fight screen, laid out so that the lives, the last turn and every button are in view together. */
export class Screen {
  readonly hints = new Hints();
  readonly controls: Controls;
  readonly thinking: Thinking;
  readonly #arena = new Arena();
  readonly #dice = new Dice();
  readonly #standing = new Standing();
  readonly #log = new Log();
  readonly #exchange = new ExchangeLine();
  readonly #intro = h("p", { class: "intro", part: "intro" });
  readonly #rules = h("div", { class: "rules", part: "rules", role: "status" });
  readonly #ending = h("p", { class: "ending", part: "ending" });
  readonly #over = h("slot", { class: "over", name: "over" });
  readonly #scene = h("div", { class: "scene" }, this.#arena.element, this.#dice.element);
  readonly #aside = h("div", { class: "aside", role: "group", "aria-label": "Help", tabindex: 0 });
  readonly #stage = h("div", { class: "stage" });
  readonly element = h("div", { class: "screen", hidden: true });
  #shown: Showing | undefined;

  constructor(actions: Omit<Actions, "rules">) {
    this.controls = new Controls({ ...actions, rules: () => this.#showRules(!this.#rules.hasChildNodes()) });
    this.thinking = new Thinking(this.controls.element);
    const hosted = h("slot", { name: "aside" });
    hosted.addEventListener("slotchange", () => this.makeWayForHelp());
    fill(this.#aside, this.#rules, this.hints.element, hosted);
    fill(
      this.#stage,
      this.#intro,
      this.#scene,
      this.#aside,
      this.#exchange.element,
      this.#standing.strip,
      this.#log.element,
    );
    const deck = h("div", { class: "deck" }, this.#ending, this.controls.element, this.#over);
    fill(this.element, this.#standing.plates, this.#stage, deck);
  }

  /** `latest` are the events to act out. */
  show(shown: Showing, latest: Told[], look: Look): void {
    const { view, events, numbers } = shown;
    const isNewStep = view.phase !== this.#shown?.view.phase || view.bout !== this.#shown.view.bout;
    const banner = bannerOf(shown);
    const intro = banner.join(" ").trim();
    const lastRound = rounds(events).at(-1) ?? [];
    this.#shown = shown;
    this.element.hidden = false;
    this.element.classList.toggle("run-over", view.is_a_run && view.phase === "over");
    this.element.classList.toggle("stall", isAtTheStall(view));
    this.element.classList.toggle(
      "triumph",
      events.some(({ type }) => type === "triumphed"),
    );
    this.#over.hidden =
      view.outcome === undefined || view.phase === "reward" || (view.is_a_run && view.phase !== "over");
    this.#exchange.show(shown);
    this.#ending.textContent = view.summing_up;
    fill(
      this.#intro,
      intro && [!view.outcome && !intro.includes(view.foe.name) && h("b", {}, `${view.foe.name} `), intro],
    );
    this.#arena.cast(view, look.figures, look.pictures);
    this.#arena.show(shown, latest);
    // A roll that only draws the rewards, and that the rules leave unsaid, would be a riddle.
    const rolls = view.phase === "reward" ? lastRound.filter(({ text }) => text) : lastRound;
    this.#dice.show(numbers ? rolls : [], latest.length > 0);
    this.#standing.show(shown);
    this.controls.element.hidden = look.readonly;
    this.controls.show(shown, look);
    this.#showRules(false);
    this.#log.show(shown, banner);
    if (isNewStep) this.fit();
  }

  /** Help takes the place of the picture, so that no button moves from under the finger. */
  makeWayForHelp(rules = false): void {
    if (!rules) fill(this.#rules);
    const hosted = this.#aside.querySelector("slot")?.assignedElements() ?? [];
    this.#aside.hidden = !rules && !this.hints.element.hasChildNodes() && hosted.length === 0;
    this.#aside.scrollTop = 0;
    this.controls.element.querySelector(".ask-rules")?.setAttribute("aria-expanded", String(rules));
    this.#log.scroll();
  }

  fit(): void {
    if (this.element.offsetHeight === 0) return;
    this.element.style.setProperty("--room", "100svh");
    const around = this.element.offsetHeight - this.#stage.offsetHeight;
    const within = this.#intro.offsetHeight + this.#standing.strip.offsetHeight + Math.max(this.#log.needs, 80);
    fitToWindow(this.element, Math.max(LEAST_SCREEN, around + within + LEAST_SCENE));
    this.#log.scroll();
  }

  #showRules(wanted: boolean): void {
    fill(this.#rules, wanted && this.#shown && rulesSheet(this.#shown));
    this.makeWayForHelp(wanted);
  }
}
