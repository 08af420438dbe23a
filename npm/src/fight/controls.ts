import { button, type Child, fill, h } from "../dom.js";
import type { Choice, Command, DuelView } from "../types.js";
import { choiceButton, initial, keyed } from "./buttons.js";
import { figure, figuresNamed } from "./figures/index.js";
import type { Showing } from "./showing.js";
import { type TrainingActions, trainingForm } from "./training.js";

const HINT_KEY = "?";
/** No more than this are ever available. Of a longer list, the others are left to the page of rules. */
const MOST_BUTTONS = 12;
/** With more than this, a button has room only for the brief of its effect. */
const FEW = 4;
/** A second tap on a move within this time is the rest of a double tap. */
const DOUBLE_TAP_MS = 350;

/** What the player can ask for. */
export interface Actions {
  play(command: Command): void;
  weigh: TrainingActions["weigh"];
  hint(): void;
  rules(): void;
}

const offered = (all: Choice[]) => (all.length > MOST_BUTTONS ? all.filter(({ available }) => available) : all);

/** The buttons for whatever the game is waiting for. */
export class Controls {
  readonly element = h("div", { class: "controls", part: "controls", role: "group", tabindex: -1 });

  #lastTap = { name: "", time: 0 };

  constructor(private readonly actions: Actions) {
    this.element.addEventListener("click", this.#dropSecondTap, { capture: true });
  }

  /** Not every browser counts the taps of a finger, as all do the clicks of a mouse. */
  readonly #dropSecondTap = (tap: MouseEvent): void => {
    const name = (tap.target as Element).closest<HTMLElement>("[data-manoeuvre]")?.dataset.manoeuvre;
    if (name === undefined) return;
    const mayBeSecond = tap.detail > 1 || (tap as PointerEvent).pointerType === "touch";
    const isSoon = name === this.#lastTap.name && tap.timeStamp - this.#lastTap.time < DOUBLE_TAP_MS;
    if (mayBeSecond && isSoon) tap.stopPropagation();
    else this.#lastTap = { name, time: tap.timeStamp };
  };

  show({ view, numbers }: Showing, { hints, figures }: { hints: boolean; figures: string }): void {
    const root = this.element.getRootNode() as ShadowRoot;
    const before = this.#buttons().indexOf(root.activeElement as HTMLButtonElement);
    const focused = this.element.contains(root.activeElement);
    const samePhase = this.element.dataset.phase === view.phase;
    this.element.dataset.phase = view.phase;
    this.element.ariaLabel = view.phase === "playing" ? view.labels.prompt : view.labels.title;
    fill(this.element, this.#contents(view, numbers, hints, figures));
    // In a new phase no button takes the focus, or one press too many would choose for the player.
    if (focused) ((samePhase && this.#buttons()[before]) || this.element).focus({ preventScroll: true });
  }

  /** Presses the button that has this key, if there is one. */
  press(key: string): boolean {
    const target = this.#withKey(key);
    target?.click();
    return target !== undefined;
  }

  hasKey(key: string): boolean {
    return this.#withKey(key) !== undefined;
  }

  #withKey(key: string): HTMLButtonElement | undefined {
    return this.#buttons().find((button) => button.getAttribute("aria-keyshortcuts")?.split(" ").includes(key));
  }

  #buttons(): HTMLButtonElement[] {
    return [...this.element.querySelectorAll("button")];
  }

  #contents(view: DuelView, numbers: boolean, hints: boolean, figures: string): Child {
    // A run goes on by itself in a moment, and until then nothing shifts.
    if (view.phase === "playing" || (view.is_a_run && view.phase === "between"))
      return [this.#moves(view, numbers), this.#extras(view, hints)];
    if (view.phase === "reward")
      return [this.#rewards(view, numbers, figures), this.#extras({ ...view, may_yield: false }, hints)];
    if (!view.training) return view.phase === "between" && this.#another(view);
    const train: TrainingActions["train"] = (plan) => this.actions.play({ type: "train", ...plan });
    return trainingForm(view.training, initial(view.labels.yes), { weigh: this.actions.weigh, train });
  }

  /** Whether to go on to the next bout. A place on a ladder cannot be had back, so leaving one asks first. */
  #another({ labels, bout, bouts }: DuelView): Node {
    const row = h("div", { class: "row" });
    const stop = () => this.actions.play({ type: "stop" });
    const turnTo = (show: () => void) => () => {
      if (row.matches(":focus-within")) this.element.focus({ preventScroll: true });
      show();
    };
    const offer = () => {
      const yes = keyed(labels.yes, "primary", () => this.actions.play({ type: "next" }));
      fill(row, h("p", {}, labels.again), yes, keyed(labels.no, "", bouts ? turnTo(confirm) : stop));
    };
    const confirm = () => {
      const question = `Leave the ladder after bout ${bout} of ${bouts}? This career ends, and cannot be resumed.`;
      const answers = [keyed("Stay", "primary", turnTo(offer)), button({}, stop, "Leave the ladder")];
      fill(row, h("p", { class: "warning", role: "alert" }, question), ...answers);
    };
    offer();
    return row;
  }

  #moves({ moves }: DuelView, numbers: boolean): Node {
    const buttons = offered(moves).map((move) => {
      const { name, effect, brief, risk, foe_brief, help } = move;
      const theirs = foe_brief && foe_brief !== brief && h("small", { class: "theirs" }, `foe: ${foe_brief}`);
      const remarks = [
        h("small", { class: "brief" }, brief),
        h("small", { class: "effect" }, effect || brief),
        h("small", { class: "risk" }, risk),
        theirs,
      ];
      const element = choiceButton(move, () => this.actions.play({ type: "turn", you: name }), numbers && remarks);
      element.title = numbers ? [help, effect].join("\n").trim() : "";
      element.dataset.manoeuvre = name;
      return element;
    });
    const kind = buttons.length > FEW ? "many" : "few";
    return h("div", { class: `manoeuvres ${kind}`, "data-moves": buttons.length }, buttons);
  }

  #rewards({ rewards, labels }: DuelView, numbers: boolean, figures: string): Child {
    const cards = offered(rewards).map((reward) => {
      const { name, effect, help } = reward;
      const remarks = [h("small", { class: "help" }, help), numbers && h("small", { class: "gain" }, effect)];
      const element = choiceButton(reward, () => this.actions.play({ type: "reward", name }), remarks);
      element.title = help;
      element.dataset.reward = name;
      if (reward.look?.length && figures !== "none") {
        const drawn = figure(figuresNamed(figures), "you", reward.look);
        element.insertAdjacentHTML(
          "afterbegin",
          `<svg class="ware you" viewBox="-45 -128 125 134" aria-hidden="true">${drawn}</svg>`,
        );
      }
      return element;
    });
    const kind = cards.length > FEW ? "many" : "few";
    return [
      h("p", { class: "prompt" }, labels.reward_prompt),
      h("div", { class: `rewards ${kind}`, part: "rewards" }, cards),
    ];
  }

  #extras({ labels, may_yield, bouts }: DuelView, hints: boolean): Node {
    const hint = button({ "aria-keyshortcuts": HINT_KEY }, this.actions.hint, labels.hint);
    // Giving up cannot be undone, so it takes two presses.
    let asked = false;
    const giveUp = () => {
      if (asked) return this.actions.play({ type: "yield", side: "you" });
      asked = true;
      yielding.textContent = `${labels.yield}? ${labels.yes}`;
      yielding.classList.add("primary");
      // Or a second Enter would answer the question unread.
      if (yielding.matches(":focus-visible")) row.focus({ preventScroll: true });
      if (bouts) row.append(h("p", { class: "warning", role: "alert" }, "To give up is to leave the ladder for good."));
    };
    const yielding = button({ class: "yield" }, giveUp, labels.yield);
    const rules = button({ class: "ask-rules", "aria-expanded": "false" }, this.actions.rules, "RULES");
    const tools = [hints && hint, h("slot", { name: "tools" }), may_yield && yielding, rules];
    const row = h("div", { class: "row extras", tabindex: -1 }, tools);
    return row;
  }
}
