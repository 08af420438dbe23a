import { decode, type ReplyTo, recordText, request } from "./engine.js";
import type {
  Command,
  DecimalInput,
  GameRecord,
  GladiatorsSetup,
  Hint,
  HintStep,
  Manoeuvre,
  Printout,
  Review,
  Setup,
  Side,
  Told,
  Training,
  View,
} from "./generated/protocol.js";
import type { Progress } from "./progress.js";
import { answer } from "./questions.js";

/** Which of the two games. */
export type GameName = View["game"];
export type ViewOf<Name extends GameName> = Extract<View, { game: Name }>;
export type NumbersGame = Game<ViewOf<"numbers">>;
export type GladiatorsGame = Game<ViewOf<"gladiators">>;
/** A whole number of up to 64 bits. Above 2^53, use a string or a bigint. */
export type Whole = DecimalInput | bigint;

type Shown = ReplyTo<{ type: "view" }>;

const decimal = (whole?: Whole) => (typeof whole === "bigint" ? String(whole) : whole);
const forgotten = new FinalizationRegistry((game: number) => request({ type: "close", game }));

/** Either game, from its first move to its last. A call that throws leaves it unchanged. */
export class Game<V extends View = View> {
  readonly #number: number;
  #shown: Shown | undefined;

  private constructor(shown: Shown) {
    this.#number = shown.game;
    this.#shown = shown;
    forgotten.register(this, shown.game, this);
  }

  /** The same setup, seed and moves always give the same game. Left out, the seed is fresh. */
  static start<S extends Setup>(setup: S, seed?: Whole): Game<ViewOf<S["game"]>> {
    return new Game(request({ type: "start", setup, seed: decimal(seed) }));
  }

  /** Fights one bout to its end, with no moves asked for. Unless you have a driver, you play `best`. */
  static fight(setup: GladiatorsSetup, seed?: Whole): GladiatorsGame {
    return new Game(request({ type: "fight", setup, seed: decimal(seed) }));
  }

  /** Takes a game up from what `save` or `toJSON` gave, or from the bytes of a record file. */
  static load(record: string | Uint8Array | ArrayBuffer | object): Game {
    const isFile = record instanceof Uint8Array || record instanceof ArrayBuffer;
    return new Game(request({ type: "load", record: isFile ? decode(record) : record }));
  }

  #now(): Shown {
    this.#shown ??= request({ type: "view", game: this.#number });
    return this.#shown;
  }

  /** All that is needed to draw the game as it stands. */
  get view(): V {
    return this.#now().view as V;
  }

  /** All that has happened since this bout, or this Battle of Numbers, began. */
  get events(): Told[] {
    return this.#now().events;
  }

  get seed(): string | undefined {
    return this.#now().seed ?? undefined;
  }

  is<Name extends GameName>(name: Name): this is Game<ViewOf<Name>> {
    return this.view.game === name;
  }

  /** Carries out a command, and gives what came of it. */
  play(command: Command): Told[] {
    const { events } = request({ type: "play", game: this.#number, command });
    this.#shown = undefined;
    return events;
  }

  /** Battle of Numbers: the play of whoever is to move. The machine answers at once. */
  take(count: Whole): Told[] {
    return this.play({ type: "take", count: typeof count === "bigint" ? String(count) : count });
  }

  /** Gladiators: one turn. Give a manoeuvre for each side whose driver is `host`: by default, you alone. */
  turn(you?: Manoeuvre, foe?: Manoeuvre): Told[] {
    return this.play({ type: "turn", you, foe });
  }

  /** Gladiators: gives up, where the rules allow it. */
  yield(side: Side = "you"): Told[] {
    return this.play({ type: "yield", side });
  }

  /** Goes on to the next game or bout. */
  next(): Told[] {
    return this.play({ type: "next" });
  }

  /** Shares the recovery points. The rest go to constitution. */
  train(points: Partial<Training> = {}): Told[] {
    return this.play({ type: "train", ...points });
  }

  /** Retires between games or bouts. */
  stop(): Told[] {
    return this.play({ type: "stop" });
  }

  /** Advice: a `nudge`, then the `move`, then the `values` of every move. It takes no draw from the dice. */
  hint(step?: HintStep): Hint {
    return answer({ type: "hint", game: this.#number, step });
  }

  /** What each turn gained or lost, by decision and by luck. */
  review(progress?: Progress): Review {
    return answer({ type: "review", game: this.#number }, progress);
  }

  /** A new game, with fresh dice, from just before the turn that a review gives as `at`. */
  branch(at: number, seed?: Whole): Game<V> {
    return new Game(request({ type: "branch", game: this.#number, at, seed: decimal(seed) }));
  }

  /** The game as it was on a teletype: answers a typed line or, with none, prints where the game stands. */
  teletype(line?: string): Printout {
    const printout = answer({ type: "teletype", game: this.#number, line });
    this.#shown = undefined;
    return printout;
  }

  /** The text of a record file, which the command line reads too. */
  save(): string {
    return recordText(this.toJSON());
  }

  /** The record as an object, so that a game can sit inside your own save. */
  toJSON(): GameRecord {
    return request({ type: "save", game: this.#number }).record;
  }

  /** Frees the game at once. Otherwise that waits for the garbage collector, and 10,000 may be open. */
  close(): void {
    if (forgotten.unregister(this)) request({ type: "close", game: this.#number });
    this.#shown = undefined;
  }
}
