import { Game, type Setup, type View } from "lanista";
import { button } from "../shell/dom.ts";
import { download } from "../shell/files.ts";
import { tell, withdraw } from "../shell/messages.ts";
import { pinGame, pinnedGame } from "../shell/router.ts";
import * as store from "./store.ts";

/** Games that were opened and never moved in are kept for a reload, but only this many. */
const MOST_UNTOUCHED = 12;

const STORAGE_TROUBLE = {
  full: "This browser’s storage is full, so your latest moves will last only until you close or reload the tab. Download the record, or delete some saved games.",
  blocked:
    "This browser blocks storage, so your games will last only until you close or reload the tab. Download the record to keep one.",
};

/** Told once for each spell of trouble, so that a dismissed message stays away. */
let troubled = false;

function standing(view: View): string {
  if (view.game === "numbers") {
    const score = `${view.names.you} ${view.score.you} – ${view.score.foe} ${view.names.foe}`;
    return view.phase === "playing" ? `${view.goal} left of ${view.opening}` : score;
  }
  const ending = { win: "won", loss: "lost", both_die: "both fell", draw: "drawn" };
  return `Bout ${view.bout} against ${view.foe.name}: ${view.outcome ? ending[view.outcome] : `turn ${view.turn}`}`;
}

export function downloadRecord(record: string): void {
  download("lanista-game.json", record, "application/json");
}

/** A game open in this tab, with its place in storage. */
export class Sitting {
  id: string;
  readonly game: Game;
  readonly card: store.Card;
  moved: boolean;
  /** The record as this tab last read or wrote it. */
  #known: string | undefined;

  private constructor(game: Game, card: store.Card, moved: boolean, id = store.newId(), known?: string) {
    this.id = id;
    this.game = game;
    this.card = { title: card.title, origin: card.origin, seed: card.seed };
    this.moved = moved;
    this.#known = known;
  }

  static start(setup: Setup, card: store.Card): Sitting {
    const sitting = new Sitting(Game.start(setup, card.seed), card, false);
    const untouched = store.list().filter(({ saved }) => saved?.moved === false);
    for (const { id } of untouched.slice(MOST_UNTOUCHED)) store.remove(id);
    sitting.#store();
    return sitting;
  }

  /** Keeps a game that came from a file, a link or a review. One that is here already is not kept twice. */
  static adopt(game: Game, title: string): Sitting {
    const record = game.save();
    const twin = store.list().find(({ saved }) => saved?.moved && saved.record === record);
    if (twin?.saved) return new Sitting(game, twin.saved, true, twin.id, record);
    const sitting = new Sitting(game, { title }, true);
    sitting.#store();
    return sitting;
  }

  static resume({ id, saved }: store.Entry): Sitting {
    if (!saved) throw new Error("that saved game is damaged, or comes from a later release");
    return new Sitting(Game.load(saved.record), saved, saved.moved, id, saved.record);
  }

  /** A new game with the same setup. This one stays saved. */
  again(): Sitting {
    return Sitting.start((JSON.parse(this.game.save()) as { setup: Setup }).setup, this.card);
  }

  /** Whether a person can go on with it. In some records a program chose the moves. */
  get playable(): boolean {
    const { view } = this.game;
    return view.game === "numbers" || (view.you.driver === "host" && view.foe.driver !== "host");
  }

  get finished(): boolean {
    const { view } = this.game;
    return view.game === "numbers" ? view.phase !== "playing" : view.phase === "over" || !this.playable;
  }

  /** With hints off, nothing is graded until the bout is over. */
  get reviewable(): boolean {
    return this.game.view.hints || this.game.view.phase !== "playing";
  }

  /** Call after anything that may have changed the game. */
  save(): void {
    if (this.game.save() === this.#known) return;
    this.moved = true;
    const stored = store.read(this.id);
    if (stored && stored.saved?.record !== this.#known) this.#fork();
    this.#store();
  }

  #fork(): void {
    const pinned = pinnedGame() === this.id;
    this.id = store.newId();
    if (pinned) pinGame(this.id);
    tell("fork", "This game was also played in another tab. Both lines of play are kept, as separate saved games.");
  }

  #store(): void {
    const { game, moved, finished } = this;
    const record = game.save();
    const saved = { ...this.card, record, standing: standing(game.view), moved, finished, updated: Date.now() };
    const result = store.write(this.id, saved);
    this.#known = record;
    if (!moved) return;
    if (result === "stored") withdraw("storage");
    else if (!troubled) {
      const rescue = () => downloadRecord(store.list()[0]?.saved?.record ?? record);
      tell("storage", STORAGE_TROUBLE[result], button("Download the record", rescue));
    }
    troubled = result !== "stored";
  }
}
