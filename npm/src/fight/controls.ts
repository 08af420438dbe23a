import { button, fill, h } from "../dom.js";
import type { Command, GladiatorsView, Manoeuvre, TrainingOffer } from "../index.js";

const MANOEUVRES = ["bash", "stab", "parry", "duck", "retreat", "close"] as const satisfies Manoeuvre[];
const HINT_KEY = "?";

/** What the player can ask for. */
interface Actions {
  play(command: Command): void;
  hint(): void;
}

const initial = (label: string) => [...label.trim().toLowerCase()][0];

/** A button that the first letter of its label presses too. */
function keyed(label: string, kind: string, press: () => void, ...after: Node[]): HTMLButtonElement {
  const [first = "", ...rest] = label.trim();
  const name = h("span", {}, h("u", {}, first), rest.join(""));
  return button({ class: kind, "aria-keyshortcuts": initial(label) }, press, name, ...after);
}

function note({ you, labels }: GladiatorsView, manoeuvre: Manoeuvre): string {
  if (manoeuvre === "retreat" || manoeuvre === "close") return manoeuvre === "close" ? "→ ←" : "← →";
  if (manoeuvre === "bash" || manoeuvre === "stab") return `${labels.damage} ${you.damage[manoeuvre]}`;
  const chance = `${labels.dodge} ${Math.round(100 * you.dodge_chance)}%`;
  return you.damage.riposte ? `${chance}, ${labels.riposte} ${you.damage.riposte}` : chance;
}

/** The buttons for whatever the game is waiting for. */
export class Controls {
  readonly element = h("div", { class: "controls", part: "controls", role: "group", tabindex: -1 });

  constructor(private readonly actions: Actions) {}

  show(view: GladiatorsView, numbers: boolean, hints: boolean): void {
    const root = this.element.getRootNode() as ShadowRoot;
    const before = this.#buttons().indexOf(root.activeElement as HTMLButtonElement);
    const focused = this.element.contains(root.activeElement);
    const samePhase = this.element.dataset.phase === view.phase;
    this.element.dataset.phase = view.phase;
    this.element.ariaLabel = view.phase === "playing" ? view.labels.prompt : view.labels.title;
    fill(this.element, ...this.#contents(view, numbers, hints));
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
    return this.#buttons().find((button) => button.getAttribute("aria-keyshortcuts") === key);
  }

  #buttons(): HTMLButtonElement[] {
    return [...this.element.querySelectorAll("button")];
  }

  #contents(view: GladiatorsView, numbers: boolean, hints: boolean): Node[] {
    if (view.phase === "playing") return [this.#manoeuvres(view, numbers), this.#extras(view, hints)];
    if (view.training) return [this.#training(view, view.training)];
    return view.phase === "between" ? [this.#another(view)] : [];
  }

  /** Whether to go on to the next bout. A place on a ladder cannot be had back, so leaving one asks first. */
  #another({ labels, bout, bouts }: GladiatorsView): Node {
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

  #manoeuvres(view: GladiatorsView, numbers: boolean): Node {
    const buttons = MANOEUVRES.map((you) => {
      const remark = h("small", { "aria-hidden": you === "close" || you === "retreat" ? "true" : undefined });
      remark.textContent = numbers ? note(view, you) : "";
      const choice = keyed(view.labels.manoeuvres[you], "", () => this.actions.play({ type: "turn", you }), remark);
      Object.assign(choice.dataset, { manoeuvre: you, control: you });
      return choice;
    });
    return h("div", { class: "manoeuvres" }, ...buttons);
  }

  #extras({ labels, may_yield, bouts }: GladiatorsView, hints: boolean): Node {
    const hint = button({ "aria-keyshortcuts": HINT_KEY }, this.actions.hint, labels.hint);
    // Giving up cannot be undone, so it takes two presses.
    let asked = false;
    const giveUp = () => {
      if (asked) return this.actions.play({ type: "yield", side: "you" });
      asked = true;
      yielding.textContent = `${labels.yield}? ${labels.yes}`;
      yielding.className = "primary";
      // Or a second Enter would answer the question unread.
      if (yielding.matches(":focus-visible")) row.focus({ preventScroll: true });
      if (bouts) row.append(h("p", { class: "warning", role: "alert" }, "To give up is to leave the ladder for good."));
    };
    const yielding = button({}, giveUp, labels.yield);
    const row = h("div", { class: "row extras", tabindex: -1 }, hints && hint, may_yield && yielding);
    return row;
  }

  #training({ labels, you }: GladiatorsView, offer: TrainingOffer): Node {
    const spent = { strength: 0, dexterity: 0 };
    const most = { strength: offer.most_strength, dexterity: offer.most_dexterity };
    const spare = () => offer.points - spent.strength - spent.dexterity;
    const updates: (() => void)[] = [];
    const update = () => {
      for (const each of updates) each();
    };
    const row = (attribute: keyof typeof you.fighter, points: () => number, ...steppers: Node[]) => {
      const sum = h("output", { "aria-label": labels[attribute] });
      updates.push(() => fill(sum, `${you.fighter[attribute]} → `, h("b", {}, `${you.fighter[attribute] + points()}`)));
      return h("div", { class: "attribute" }, h("span", {}, labels[attribute]), sum, h("span", {}, ...steppers));
    };
    const stepper = (attribute: keyof typeof spent, step: number) => {
      const allowed = () => (step < 0 ? spent[attribute] > 0 : spare() > 0 && spent[attribute] < most[attribute]);
      const sign = step < 0 ? "−" : "+";
      const press = () => {
        if (allowed()) spent[attribute] += step;
        update();
      };
      const element = button({ "aria-label": `${labels[attribute]} ${sign}1` }, press, sign);
      // Unlike `disabled`, this does not throw the focus away.
      updates.push(() => element.setAttribute("aria-disabled", String(!allowed())));
      return element;
    };
    const rows = (["strength", "dexterity"] as const).map((attribute) =>
      row(attribute, () => spent[attribute], stepper(attribute, -1), stepper(attribute, 1)),
    );
    const done = keyed(labels.yes, "primary", () => this.actions.play({ type: "train", ...spent }));
    const rest = () => Math.min(spare(), offer.most_constitution);
    const waste = h("small");
    updates.push(() => fill(waste, spare() > rest() && `full: ${spare() - rest()} wasted`));
    const form = h("div", { class: "training" }, ...rows, row("constitution", rest, waste), done);
    update();
    return form;
  }
}
