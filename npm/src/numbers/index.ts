import { adoptProperties, button, commandKey, define, ElementBase, fill, h } from "../dom.js";
import { messageOf } from "../error.js";
import {
  type Command,
  type HintStep,
  LanistaError,
  type NumbersGame,
  type NumbersView,
  type Side,
  type Told,
} from "../index.js";
import { type PlayChooser, playChooser } from "./plays.js";
import { style } from "./style.js";
import { grouped, Tray } from "./tray.js";

/** The detail of `lanista-move`, which follows every command. */
export interface NumbersMoveDetail {
  game: NumbersGame;
  command: Command;
  events: Told[];
  view: NumbersView;
}

/** The detail of `lanista-outcome`, which ends every game. Of two players, the outcome is the first one's. */
export interface NumbersOutcomeDetail {
  game: NumbersGame;
  outcome: "win" | "loss";
  view: NumbersView;
}

const HINT_STEPS: HintStep[] = ["nudge", "move", "values"];
/** A longer goal takes a line of its own. */
const SHORT_GOAL = 4;
/** So does one that would break a name on a phone: its digits and the longest word have this many places. */
const HEAD_PLACES = 12;

function isCrowded({ opening, names }: NumbersView): boolean {
  const words = `${names.you} ${names.foe}`.split(" ");
  return opening.length > SHORT_GOAL || words.some((word) => word.length + opening.length > HEAD_PLACES);
}

function player(view: NumbersView, side: Side): HTMLElement {
  const moving = view.phase === "playing" && view.to_move === side;
  const won = view.score.you + view.score.foe > 0 && h("small", {}, `won ${view.score[side]}`);
  return h("div", { class: `player ${side} ${moving ? "moving" : ""}` }, h("b", {}, view.names[side]), won);
}

/** The last two plays, with the opening before there are two, and the winner. */
function lastWords(events: Told[]): HTMLElement[] {
  const recent = events.slice(events.at(-1)?.type === "decided" ? -3 : -2);
  return recent.map((event) => {
    const side = event.type === "took" ? event.side : event.type === "decided" ? event.winner : "";
    return h("span", { class: `${event.type} ${side}` }, `${event.text} `);
  });
}

/** `<lanista-numbers>`: a board for the Battle of Numbers that is given as its `game`. */
export class NumbersElement extends ElementBase {
  static readonly observedAttributes = ["no-hints", "readonly"];

  #game: NumbersGame | undefined;
  #hintsGiven = 0;
  #chooser: PlayChooser | undefined;
  readonly #take = (count: bigint) => this.#play({ type: "take", count: String(count) });
  readonly #tray = new Tray(this.#take);
  readonly #head = h("div");
  readonly #summary = h("p", { class: "summary" });
  readonly #told = h("p", { class: "told", part: "log", "aria-live": "polite", "aria-atomic": "true" });
  readonly #prompt = h("small");
  readonly #controls = h("div", { class: "controls", part: "controls", role: "group", tabindex: -1 });
  readonly #aside = h("p", { class: "aside", role: "status" });
  readonly #over = h("slot", { class: "over", name: "over" });
  readonly #frame = h("div", { class: "battle", part: "frame", hidden: true });

  constructor() {
    super();
    const hosted = [h("slot", { class: "tools", name: "tools" }), h("slot", { class: "hosted", name: "aside" })];
    const play = [this.#told, this.#controls, hosted, this.#aside, this.#over];
    fill(this.#frame, this.#head, this.#summary, this.#tray.element, ...play);
    this.furnish(style, this.#frame);
    this.addEventListener("keydown", this.#onKey);
  }

  /** The game on the board. It is played in place. */
  get game(): NumbersGame | undefined {
    return this.#game;
  }

  set game(game: NumbersGame | undefined) {
    if (game && game.view.game !== "numbers") {
      throw new LanistaError({ kind: "invalid", message: "<lanista-numbers> shows only a Battle of Numbers" });
    }
    this.#game = game;
    this.refresh();
  }

  /** Draws the game again, after it was moved from outside. */
  refresh(): void {
    this.#frame.hidden = !this.#game;
    if (!this.#game) return;
    this.#draw(this.#game, []);
    this.#drawControls(this.#game.view);
  }

  override focus(options?: FocusOptions): void {
    this.#controls.focus(options);
  }

  connectedCallback(): void {
    adoptProperties(this, ["game"]);
    this.ownerDocument.addEventListener("keydown", this.#onPageKey);
  }

  disconnectedCallback(): void {
    this.ownerDocument.removeEventListener("keydown", this.#onPageKey);
  }

  attributeChangedCallback(): void {
    this.refresh();
  }

  #draw({ view, events }: NumbersGame, latest: Told[]): void {
    const playing = view.phase === "playing";
    const goal = h("p", { class: "goal" }, h("b", {}, grouped(view.goal)), h("small", {}, " left"));
    this.#head.className = isCrowded(view) ? "head long" : "head";
    fill(this.#head, player(view, "you"), goal, player(view, "foe"));
    this.#summary.textContent = view.summary;
    this.#tray.show(view, events, latest, playing && !this.hasAttribute("readonly"));
    const next = playing && view.two_players && h("span", { class: "unseen" }, `${view.names[view.to_move]} to play.`);
    fill(this.#told, ...lastWords(events), next);
    this.#prompt.textContent = view.two_players ? `${view.names[view.to_move]}, take how many?` : "Take how many?";
    this.#over.hidden = playing;
    this.#aside.textContent = "";
    this.#hintsGiven = 0;
  }

  #drawControls(view: NumbersView): void {
    const focused = this.#controls.matches(":focus-within");
    const row = (child: Node) => h("div", { class: "row" }, child);
    this.#chooser = undefined;
    if (this.hasAttribute("readonly") || view.phase === "over") fill(this.#controls);
    else if (view.phase === "playing") {
      this.#chooser = playChooser(view, {
        take: this.#take,
        preview: (count) => this.#tray.preview(count),
        refuse: (reason) => fill(this.#aside, reason),
      });
      const hints = view.hints && !this.hasAttribute("no-hints");
      fill(this.#controls, this.#prompt, this.#chooser.element, hints && row(button({}, () => this.#hint(), "Hint")));
    } else fill(this.#controls, row(button({ class: "primary" }, () => this.#play({ type: "next" }), "Play again")));
    if (focused) this.focus({ preventScroll: true });
  }

  #play(command: Command): void {
    const game = this.#game;
    if (!game) return;
    let events: Told[];
    try {
      events = game.play(command);
    } catch (error) {
      this.#aside.textContent = `Not allowed: ${messageOf(error)}.`;
      this.#report("lanista-error", { error });
      return;
    }
    const { view } = game;
    this.#chooser?.forget();
    this.#draw(game, events);
    if (events.some((event) => event.type !== "took")) this.#drawControls(view);
    this.#report("lanista-move", { game, command, events, view } satisfies NumbersMoveDetail);
    if (!events.some((event) => event.type === "decided")) return;
    const outcome = view.winner === "you" ? "win" : "loss";
    this.#report("lanista-outcome", { game, outcome, view } satisfies NumbersOutcomeDetail);
  }

  #hint(): void {
    const hint = this.#game?.hint(HINT_STEPS[this.#hintsGiven++] ?? "values");
    if (hint) this.#aside.textContent = [hint.text, ...hint.table].join("\n");
    this.#aside.scrollIntoView({ block: "nearest" });
  }

  #report(name: string, detail: object): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    const key = commandKey(event);
    const [target] = event.composedPath();
    const pressesControl = (key === "enter" || key === " ") && target instanceof Element && target.matches("a, button");
    if (key && !pressesControl && this.#chooser?.press(key)) event.preventDefault();
  };

  readonly #onPageKey = (event: KeyboardEvent): void => {
    const outside = !event.composedPath().includes(this);
    if (outside && this.hasAttribute("page-keys") && this.getClientRects().length > 0) this.#onKey(event);
  };
}

declare global {
  interface HTMLElementTagNameMap {
    "lanista-numbers": NumbersElement;
  }
}

define("lanista-numbers", NumbersElement);
