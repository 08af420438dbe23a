import { adoptProperties, commandKey, define, ElementBase, h, wantsMotion } from "../dom.js";
import { init } from "../engine.js";
import { LanistaError, messageOf } from "../error.js";
import type { DuelGame, Game } from "../game.js";
import { moveMaySolve } from "../solver/needs.js";
import { play, start } from "../solver/playing.js";
import { FOE_PREPARES, foeThinks } from "../solver/thinking.js";
import type { Command, DuelView, Fighter, Outcome, Side, Told } from "../types.js";
import type { Hinter } from "./hints.js";
import { lines } from "./log.js";
import { type FightOptions, OPTION_ATTRIBUTES, parsed, setupOf } from "./options.js";
import type { Pictures } from "./pictures.js";
import { bringIntoView } from "./room.js";
import { Screen } from "./screen.js";
import type { Showing } from "./showing.js";
import { spoken } from "./standing.js";
import { style } from "./style.js";

export type { Hinter } from "./hints.js";
export type { FightOptions, Wording } from "./options.js";
export type { Picture, Pictures } from "./pictures.js";

/** The detail of `lanista-move`, which follows every command. */
export interface MoveDetail {
  game: DuelGame;
  command: Command;
  events: Told[];
  view: DuelView;
  /** The same as `view`. */
  duel: DuelView;
}

/** The detail of `lanista-outcome`, which ends every bout. */
export interface OutcomeDetail extends Pick<MoveDetail, "game" | "view" | "duel"> {
  /** An escape is a draw, with the side that `escaped`. */
  outcome: Exclude<Outcome, "you_escape" | "foe_escapes">;
  escaped: Side | undefined;
  /** Whether the loser gave up, and so is alive. */
  yielded: boolean;
  /** With their wounds. */
  you: Fighter;
  foe: Fighter;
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

const ESCAPES = new Map<string, Side>([
  ["you_escape", "you"],
  ["foe_escapes", "foe"],
]);
/** How long the last blow of a bout is in view, before a run goes on. */
const LAST_BLOW_MS = 1300;
const APPEARANCE = ["hide-numbers", "hide-fighters", "figures", "pictures", "no-hints", "readonly"];

/** `<lanista-fight>`: a whole fight screen, for any rules. It starts from its attributes or `options`, or plays a given `game`. */
export class FightElement extends ElementBase {
  static readonly observedAttributes = [...Object.values(OPTION_ATTRIBUTES), "career", ...APPEARANCE];

  /** Where hints come from, if not from the package's own worker. */
  declare hinter: Hinter | undefined;
  declare addEventListener: Listen & HTMLElement["addEventListener"];
  declare removeEventListener: Listen & HTMLElement["removeEventListener"];

  #game: DuelGame | undefined;
  #given = false;
  #options: FightOptions = {};
  #pictures: Pictures | undefined;
  #starting: Promise<void> | undefined;
  #wantsRevealing = false;
  #goingOn: ReturnType<typeof setTimeout> | undefined;
  readonly #screen = new Screen({
    play: (command) => this.#play(command),
    weigh: (plan) => (this.#game as DuelGame).training(plan),
    hint: () => this.#hint(),
  });
  readonly #notices = h("p", { class: "notices" });
  readonly #error = h("p", { class: "error", role: "alert" });
  readonly #voice = h("div", { class: "unseen", "aria-live": "polite", "aria-atomic": "true" });

  constructor() {
    super();
    const parts = [this.#screen.element, this.#screen.thinking.element, this.#error, this.#notices, this.#voice];
    const frame = h("div", { class: "fight", part: "frame" }, parts);
    this.furnish(style, frame);
    this.addEventListener("keydown", this.#onKey);
    // Safari gives a clicked button no focus, and nor does any browser the picture: the keys need it.
    frame.addEventListener("click", () => {
      if (!this.matches(":focus-within") && getSelection()?.isCollapsed !== false) this.focus({ preventScroll: true });
    });
  }

  /** The game on the screen. One that is set here is played in place, and the options are then ignored. */
  get game(): DuelGame | undefined {
    return this.#game;
  }

  set game(game: DuelGame | undefined) {
    this.#given = game !== undefined;
    if (game) this.#open(game);
    else this.#startSoon();
  }

  /** What the attributes can say, as values. They outrank the attributes, and setting them starts a new fight. */
  get options(): FightOptions {
    const written = Object.entries(OPTION_ATTRIBUTES).map(([key, name]) => [key, this.getAttribute(name) || undefined]);
    return { ...Object.fromEntries(written), ...this.#options } as FightOptions;
  }

  set options(options: FightOptions) {
    this.#options = options;
    this.game = undefined;
  }

  /** The author's own pictures of the fighters. They outrank the attribute, which is JSON. */
  get pictures(): Pictures {
    try {
      return this.#pictures ?? parsed<Pictures | null>("pictures", this.getAttribute("pictures") || "{}") ?? {};
    } catch (error) {
      this.#fail(error);
      return {};
    }
  }

  set pictures(pictures: Pictures | undefined) {
    this.#pictures = pictures;
    this.#draw([]);
  }

  /** Scrolls the whole fight into view, as soon as it is on the page. After each move it does so by itself. */
  reveal(): void {
    this.#wantsRevealing = true;
    this.#settle();
  }

  /** Starts a new fight from the options. It resolves when that, or an error, is on the screen. */
  restart(): Promise<void> {
    this.#given = false;
    return this.#startSoon();
  }

  /** Draws the game again, after it was moved from outside. */
  refresh(): void {
    if (this.#game) this.#screen.thinking.drop();
    this.#screen.hints.clear();
    this.#draw([]);
  }

  override focus(options?: FocusOptions): void {
    this.#screen.controls.element.focus(options);
  }

  connectedCallback(): void {
    adoptProperties(this, ["pictures", "options", "game"]);
    this.ownerDocument.addEventListener("keydown", this.#onPageKey);
    this.ownerDocument.defaultView?.addEventListener("resize", this.#settle);
    if (!this.#game) return void this.#startSoon();
    this.#settle();
    this.#goOnSoon(this.#game.view, 0);
  }

  disconnectedCallback(): void {
    this.ownerDocument.removeEventListener("keydown", this.#onPageKey);
    this.ownerDocument.defaultView?.removeEventListener("resize", this.#settle);
    // One that is only being moved is back by then.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#screen.thinking.drop();
      this.#screen.hints.clear();
    });
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now) return;
    if (APPEARANCE.includes(name)) this.#draw([]);
    else if (!this.#given && (this.isConnected || this.#game)) this.#startSoon();
  }

  /** Several attributes that are set together start one fight. */
  #startSoon(): Promise<void> {
    const begin = async () => {
      this.#starting = undefined;
      if (this.#given) return;
      this.#game = undefined;
      this.#error.textContent = "";
      const { options } = this;
      const game = await this.#screen.thinking.until(FOE_PREPARES, async (asking) =>
        start(setupOf(options, this.hasAttribute("career")), options.seed, asking),
      );
      if (game) this.#open(game);
    };
    // Where the page has loaded the module from an address of its own, this waits for that one.
    this.#starting ??= init()
      .then(begin)
      .catch((error: unknown) => {
        this.#starting = undefined;
        this.#screen.element.hidden = true;
        this.#fail(error);
      });
    return this.#starting;
  }

  #open(game: Game): void {
    if (!game.is("duel")) {
      throw new LanistaError({
        kind: "invalid",
        message: "<lanista-fight> shows only a duel",
      });
    }
    this.#game = game;
    this.refresh();
    this.#settle();
  }

  #draw(latest: Told[]): Showing | undefined {
    if (!this.#game) return undefined;
    const { view, events } = this.#game;
    const shown = { view, events, numbers: !this.hasAttribute("hide-numbers") };
    const hidden = this.hasAttribute("hide-fighters");
    this.#error.textContent = "";
    this.#notices.textContent = view.notices.join(" ");
    this.#screen.show(shown, latest, {
      figures: hidden ? "none" : this.getAttribute("figures") || view.figures,
      pictures: hidden ? {} : this.pictures,
      hints: view.hints && !this.hasAttribute("no-hints"),
      readonly: this.hasAttribute("readonly"),
    });
    this.#goOnSoon(view, latest.length > 0 && wantsMotion() ? LAST_BLOW_MS : 0);
    return shown;
  }

  /** A run asks no question between its bouts. */
  #goOnSoon({ is_a_run, phase }: DuelView, milliseconds: number): void {
    clearTimeout(this.#goingOn);
    const goesOn = is_a_run && phase === "between" && !this.hasAttribute("readonly");
    this.#screen.controls.element.ariaBusy = goesOn ? "true" : null;
    if (goesOn) this.#goingOn = setTimeout(() => this.isConnected && this.#play({ type: "next" }), milliseconds);
  }

  /** A move that needs no solver is made, and reported, before this returns. */
  async #play(command: Command): Promise<void> {
    const [game, { thinking, hints }] = [this.#game, this.#screen];
    if (!game || thinking.isBusy) return;
    hints.drop();
    let events: Told[] | undefined;
    try {
      events = moveMaySolve(game.view)
        ? await thinking.during(foeThinks(game.view), (asking) => play(game, command, asking))
        : game.play(command);
    } catch (error) {
      this.#fail(error);
      this.#error.scrollIntoView({ block: "nearest" });
    }
    if (events) this.#showMove(game, command, events);
  }

  #showMove(game: DuelGame, command: Command, events: Told[]): void {
    this.#screen.hints.clear();
    const shown = this.#draw(events) as Showing;
    const duel = shown.view;
    this.#screen.element.scrollIntoView({ block: "nearest" });
    const asked: Partial<Record<typeof duel.phase, string>> = {
      between: duel.is_a_run ? duel.tell : duel.labels.again,
      reward: duel.labels.reward_prompt,
      over: duel.summing_up,
    };
    this.#voice.textContent = [...lines(events, shown), asked[duel.phase] || spoken(shown)].join("\n");

    const both = { game, view: duel, duel };
    this.#report("lanista-move", { ...both, command, events });
    for (const event of events) {
      if (event.type !== "finished") continue;
      const escaped = ESCAPES.get(event.outcome);
      const ending = { outcome: escaped ? "draw" : event.outcome, escaped, yielded: event.yielded };
      this.#report("lanista-outcome", { ...both, ...ending, you: duel.you.fighter, foe: duel.foe.fighter });
    }
  }

  async #hint(): Promise<void> {
    const game = this.#game;
    if (!game || this.#screen.thinking.isBusy) return;
    const { hints, controls } = this.#screen;
    const asking = hints.ask(game, this.hinter);
    this.#screen.makeWayForHelp();
    const hint = await asking;
    this.#screen.makeWayForHelp();
    // It was a copy that was asked.
    if (hint) game.noteHint();
    const best = hint?.best;
    if (best) controls.element.querySelector(`[data-control="${CSS.escape(best)}"]`)?.classList.add("advised");
  }

  /** Fits the screen to the window, once the page around it has been laid out. */
  readonly #settle = (): void => {
    this.ownerDocument.defaultView?.requestAnimationFrame(() => {
      if (!this.isConnected || !this.#game) return;
      this.#screen.fit();
      if (this.#wantsRevealing) bringIntoView(this.#screen.element);
      this.#wantsRevealing = false;
    });
  };

  #fail(error: unknown): void {
    this.#error.textContent = `Lanista: ${messageOf(error)}`;
    this.#report("lanista-error", { error });
  }

  #report(name: keyof Details, detail: object): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    const key = commandKey(event, (typed) => this.#screen.controls.hasKey(typed));
    if (key && !this.hasAttribute("readonly") && this.#screen.controls.press(key)) event.preventDefault();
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
