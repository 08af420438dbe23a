import { Game, type Outcome, type Setup, type View } from "lanista";
import { isYourMove, type Slot } from "lanista/internal";
import { startGame } from "../solver/start.ts";
import { enterRun } from "./best-runs.ts";
import { enterDay } from "./days.ts";
import { isOtherDuel, runName } from "./fights.ts";
import { playerName } from "./record-file.ts";
import { allGames, type Card, games, type Listed, writeGame } from "./saved.ts";

/** Games that were opened and never moved in are kept for a reload, but only this many. */
const MOST_UNTOUCHED = 12;

export const FRESH_RUN = "run/fresh";

/** The bouts, or the Battles of Numbers, that came before the one under way. */
export const earlierBouts = (view: View) => (view.game === "numbers" ? view.score.you + view.score.foe : view.bout - 1);

const ENDINGS: Record<Outcome, string> = {
  win: "won",
  loss: "lost",
  both_die: "both fell",
  draw: "drawn",
  you_escape: "you got away",
  foe_escapes: "the foe got away",
};

function standing(view: View): string {
  if (view.game === "numbers") {
    const score = `${view.names.you} ${view.score.you} – ${view.score.foe} ${view.names.foe}`;
    const open = `${view.goal} left of ${view.opening}`;
    return view.phase !== "playing" ? score : earlierBouts(view) > 0 ? `${score}, and now ${open}` : open;
  }
  return `Bout ${view.bout} against ${view.foe.name}: ${view.outcome ? ENDINGS[view.outcome] : `turn ${view.turn}`}`;
}

function runStanding(game: Game): string | undefined {
  const run = game.runSummary();
  return run && `${runName(run.score)} · ${run.is_over ? run.headline : standing(game.view)}`;
}

const playerOf = (game: Game) => playerName(game.toJSON().player);

/** A game open in this tab, with its place in storage. */
export class Sitting {
  readonly game: Game;
  readonly card: Card;
  readonly #slot: Slot<string>;
  /** The record as this tab last read or wrote it. */
  #known: string | undefined;
  /** A run is entered among the results once, at the moment when it ends here. */
  #isOpenRun: boolean;

  private constructor(game: Game, { title, origin, seed, player, received }: Card, entry?: Listed) {
    this.game = game;
    const run = game.runSummary();
    // Release 0.2.0 kept the name beside the record.
    if (player && !playerOf(game)) game.sign(player);
    const duel = isOtherDuel(game) || undefined;
    this.card = { title, duel, run: run && true, origin, seed, player: playerOf(game), received };
    this.#isOpenRun = run?.is_over === false;
    this.#slot = games.hold(entry);
    this.#known = entry && game.save();
  }

  static async start(setup: Setup, card: Card): Promise<Sitting> {
    return Sitting.begin(await startGame(setup, card.seed), card);
  }

  /** Keeps a game that has just been started. */
  static begin(game: Game, card: Card): Sitting {
    const sitting = new Sitting(game, card);
    const untouched = allGames().filter(({ saved }) => saved?.moved === false && !saved.received);
    void games.remove(untouched.slice(MOST_UNTOUCHED));
    sitting.#store();
    return sitting;
  }

  /**
   * Keeps a game that came in a file or a link. One that is here already is not kept twice, but two pupils may well
   * have played the same moves.
   */
  static receive(game: Game, card: Card): Sitting {
    const sitting = new Sitting(game, { ...card, received: true });
    const record = game.save();
    const twin = allGames().find(({ saved }) => saved?.record === record);
    if (twin?.saved) return new Sitting(game, twin.saved, twin);
    sitting.#store();
    return sitting;
  }

  static resume(entry: Listed): Sitting {
    if (!entry.saved) throw new Error("that saved game is damaged, or comes from a later release");
    return new Sitting(Game.load(entry.saved.record), entry.saved, entry);
  }

  /** A new game with the same setup, or a fresh run. It has no name, since the next player may be another. */
  async again(): Promise<Sitting> {
    const { title, origin, seed, run } = this.card;
    if (run) return Sitting.begin(Game.run(), { title, origin: FRESH_RUN });
    return Sitting.start(this.game.toJSON().setup as Setup, { title, origin, seed });
  }

  /** A copy to play on in, from just before the turn `at`, or from where this stands. Its record marks it as a retry. */
  retry(at?: number): Sitting {
    return Sitting.begin(this.game.branch(at), { title: this.card.title });
  }

  get isRetry(): boolean {
    return this.game.toJSON().retry === true;
  }

  get id(): string {
    return this.#slot.id;
  }

  /** Whether it holds a move of the player's. The machine's opening play is none. */
  get moved(): boolean {
    const { view } = this.game;
    return earlierBouts(view) > 0 || view.phase !== "playing" || this.movedInThisBout;
  }

  get movedInThisBout(): boolean {
    const { view, events } = this.game;
    if (view.game !== "numbers") return events.some(isYourMove);
    return events.some((event) => event.type === "took" && (event.side === "you" || view.two_players));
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

  /** With hints off, the bout under way is not graded. */
  get holdsBack(): boolean {
    return !this.game.view.hints && this.game.view.phase === "playing";
  }

  /** Whether a review would show anything. */
  get reviewable(): boolean {
    return this.holdsBack ? earlierBouts(this.game.view) > 0 : this.moved;
  }

  /** Call after anything that may have changed the game. */
  save(): void {
    if (!this.card.received && this.game.save() !== this.#known) this.#store();
  }

  /** Call when a hint is shown. The record counts it. */
  noteHint(): void {
    this.game.noteHint();
    this.save();
  }

  /** Puts the player's name to it. */
  sign(player: string | undefined): void {
    if (player === this.card.player) return;
    this.game.sign(player ?? "");
    this.card.player = player;
    this.save();
  }

  #store(): void {
    const { game, moved, finished } = this;
    const record = game.save();
    this.#known = record;
    const saved = {
      ...this.card,
      record,
      standing: runStanding(game) ?? standing(game.view),
      moved,
      finished,
      retry: this.isRetry || undefined,
      updated: Date.now(),
    };
    if (finished && this.#isOpenRun) {
      this.#isOpenRun = false;
      if (enterDay(game)) enterRun(game);
    }
    writeGame(this.#slot, saved);
  }
}
