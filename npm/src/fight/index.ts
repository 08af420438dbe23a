import { adoptProperties, commandKey, define, ElementBase, fill, h } from "../dom.js";
import { messageOf } from "../error.js";
import {
  type Command,
  type Fighter,
  Game,
  type GladiatorsGame,
  type GladiatorsView,
  init,
  LanistaError,
  type Outcome,
  type Told,
} from "../index.js";
import { Arena } from "./arena.js";
import { Controls } from "./controls.js";
import { type Hinter, Hints } from "./hints.js";
import { Log, lines } from "./log.js";
import { type FightOptions, OPTION_ATTRIBUTES, setupOf } from "./options.js";
import { Standing, spoken } from "./standing.js";
import { style } from "./style.js";

export type { Hinter } from "./hints.js";
export type { FightOptions, Wording } from "./options.js";

/** The detail of `lanista-move`, which follows every command. */
export interface MoveDetail {
  game: GladiatorsGame;
  command: Command;
  events: Told[];
  view: GladiatorsView;
}

/** The detail of `lanista-outcome`, which ends every bout. */
export interface OutcomeDetail {
  game: GladiatorsGame;
  outcome: Outcome;
  /** Whether the loser gave up, and so is alive. */
  yielded: boolean;
  /** With their wounds. */
  you: Fighter;
  foe: Fighter;
  view: GladiatorsView;
}

interface Details {
  "lanista-move": MoveDetail;
  "lanista-outcome": OutcomeDetail;
  "lanista-error": { error: unknown };
}

type Listen = <Name extends keyof Details>(
  name: Name,
  listener: (event: CustomEvent<Details[Name]>) => void,
  options?: AddEventListenerOptions,
) => void;

const APPEARANCE = ["hide-numbers", "hide-fighters", "no-hints", "readonly"];

/** `<lanista-fight>`: a whole fight screen. It starts from its attributes or `options`, or plays a given `game`. */
export class FightElement extends ElementBase {
  static readonly observedAttributes = [...Object.values(OPTION_ATTRIBUTES), "career", ...APPEARANCE];

  /** Where hints come from, if not from this thread. */
  declare hinter: Hinter | undefined;
  declare addEventListener: Listen & HTMLElement["addEventListener"];
  declare removeEventListener: Listen & HTMLElement["removeEventListener"];

  #game: GladiatorsGame | undefined;
  #given = false;
  #options: FightOptions = {};
  #starting: Promise<void> | undefined;
  readonly #arena = new Arena();
  readonly #standing = new Standing();
  readonly #log = new Log();
  readonly #hints = new Hints();
  readonly #controls = new Controls({ play: (command) => this.#play(command), hint: () => this.#hint() });
  readonly #notices = h("p", { class: "notices" });
  readonly #error = h("p", { class: "error", role: "alert" });
  readonly #voice = h("div", { class: "unseen", "aria-live": "polite", "aria-atomic": "true" });
  readonly #over = h("slot", { class: "over", name: "over" });
  readonly #screen = h("div", { hidden: true });

  constructor() {
    super();
    const { plates, strip } = this.#standing;
    const stage = [plates, this.#arena.element, strip, this.#log.element];
    fill(this.#screen, ...stage, this.#controls.element, this.#hints.element, this.#over, this.#notices);
    const frame = h("div", { class: "fight", part: "frame" }, this.#screen, this.#error, this.#voice);
    this.furnish(style, frame);
    this.addEventListener("keydown", this.#onKey);
    // Safari gives a clicked button no focus, and nor does any browser the picture: the keys need it.
    frame.addEventListener("click", () => {
      if (!this.matches(":focus-within") && getSelection()?.isCollapsed !== false) this.focus({ preventScroll: true });
    });
  }

  /** The game on the screen. One that is set here is played in place, and the options are then ignored. */
  get game(): GladiatorsGame | undefined {
    return this.#game;
  }

  set game(game: GladiatorsGame | undefined) {
    this.#given = game !== undefined;
    if (game) this.#open(game);
    else this.#startSoon();
  }

  /** What the attributes can say, as values. They outrank the attributes, and setting them starts a new fight. */
  get options(): FightOptions {
    const written = Object.entries(OPTION_ATTRIBUTES).map(([key, name]) => [key, this.getAttribute(name) || undefined]);
    return { ...Object.fromEntries(written), ...this.#options };
  }

  set options(options: FightOptions) {
    this.#options = options;
    this.game = undefined;
  }

  /** Starts a new fight from the options. It resolves when that, or an error, is on the screen. */
  restart(): Promise<void> {
    this.#given = false;
    return this.#startSoon();
  }

  /** Draws the game again, after it was moved from outside. */
  refresh(): void {
    this.#hints.clear();
    this.#draw([]);
  }

  override focus(options?: FocusOptions): void {
    this.#controls.element.focus(options);
  }

  connectedCallback(): void {
    adoptProperties(this, ["options", "game"]);
    this.ownerDocument.addEventListener("keydown", this.#onPageKey);
    if (this.#game) this.#log.scroll();
    else this.#startSoon();
  }

  disconnectedCallback(): void {
    this.ownerDocument.removeEventListener("keydown", this.#onPageKey);
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now) return;
    if (APPEARANCE.includes(name)) this.#draw([]);
    else if (!this.#given && (this.isConnected || this.#game)) this.#startSoon();
  }

  /** Several attributes that are set together start one fight. */
  #startSoon(): Promise<void> {
    const start = () => {
      this.#starting = undefined;
      if (this.#given) return;
      this.#game = undefined;
      const { options } = this;
      this.#open(Game.start({ game: "gladiators", ...setupOf(options, this.hasAttribute("career")) }, options.seed));
    };
    // Where the page has loaded the module from an address of its own, this waits for that one.
    this.#starting ??= init()
      .then(start)
      .catch((error: unknown) => {
        this.#starting = undefined;
        this.#screen.hidden = true;
        this.#fail(error);
      });
    return this.#starting;
  }

  #open(game: GladiatorsGame): void {
    if (game.view.game !== "gladiators") {
      throw new LanistaError({ kind: "invalid", message: "<lanista-fight> shows only a game of Gladiators" });
    }
    this.#game = game;
    this.refresh();
  }

  #draw(events: Told[]): void {
    if (!this.#game) return;
    const { view } = this.#game;
    const numbers = !this.hasAttribute("hide-numbers");
    this.#screen.hidden = false;
    this.#error.textContent = "";
    this.#notices.textContent = view.notices.join(" ");
    this.#arena.element.hidden = this.hasAttribute("hide-fighters");
    this.#controls.element.hidden = this.hasAttribute("readonly");
    this.#over.hidden = view.outcome === undefined;
    this.#arena.show(view, events, numbers);
    this.#standing.show(view, numbers);
    this.#controls.show(view, numbers, view.hints && !this.hasAttribute("no-hints"));
    this.#log.show(view, this.#game.events, numbers);
  }

  #play(command: Command): void {
    const game = this.#game;
    if (!game) return;
    let events: Told[];
    try {
      events = game.play(command);
    } catch (error) {
      this.#fail(error);
      return;
    }
    const { view } = game;
    this.#hints.clear();
    this.#draw(events);
    const numbers = !this.hasAttribute("hide-numbers");
    const next = view.phase === "between" ? view.labels.again : spoken(view, numbers);
    this.#voice.textContent = [...lines(events, view, numbers), next].join("\n");
    this.#report("lanista-move", { game, command, events, view });
    for (const event of events) {
      if (event.type !== "ended") continue;
      const { outcome, yielded } = event;
      this.#report("lanista-outcome", { game, outcome, yielded, you: view.you.fighter, foe: view.foe.fighter, view });
    }
  }

  async #hint(): Promise<void> {
    const hint = this.#game && (await this.#hints.ask(this.#game, this.hinter));
    this.#controls.element.querySelector(`[data-manoeuvre="${hint?.manoeuvre}"]`)?.classList.add("advised");
  }

  #fail(error: unknown): void {
    this.#error.textContent = `Lanista: ${messageOf(error)}`;
    this.#report("lanista-error", { error });
  }

  #report<Name extends keyof Details>(name: Name, detail: Details[Name]): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    const key = commandKey(event, (typed) => this.#controls.hasKey(typed));
    if (key && !this.hasAttribute("readonly") && this.#controls.press(key)) event.preventDefault();
  };

  readonly #onPageKey = (event: KeyboardEvent): void => {
    if (this.hasAttribute("page-keys") && this.getClientRects().length > 0) this.#onKey(event);
  };
}

declare global {
  interface HTMLElementTagNameMap {
    "lanista-fight": FightElement;
  }
}

define("lanista-fight", FightElement);
