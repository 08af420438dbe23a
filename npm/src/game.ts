import { today } from "./dates.js";
import { decode, recordText, request } from "./engine.js";
import type { Progress } from "./progress.js";
import { answer } from "./questions.js";
import type { ReplyTo } from "./replies.js";
import type {
  BestRuns,
  Command,
  Days,
  DecimalInput,
  DuelSetup,
  GameRecord,
  Hint,
  HintStep,
  Printout,
  Review,
  RunSummary,
  Setup,
  Side,
  Told,
  TrainingView,
  View,
} from "./types.js";

export type GameName = View["game"];
export type ViewOf<Name extends GameName> = Extract<View, { game: Name }>;
export type NumbersGame = Game<ViewOf<"numbers">>;
/** A fight under any rules. */
export type DuelGame = Game<ViewOf<"duel">>;
/** A whole number of up to 64 bits. Above 2^53, use a string or a bigint. */
export type Whole = DecimalInput | bigint;

/** Gladiators is a duel like any other. */
type Started<Name> = Name extends "numbers" ? "numbers" : "duel";
type Shown = ReplyTo<{ type: "view" }>;

const decimal = (whole?: Whole) => (typeof whole === "bigint" ? String(whole) : whole);
const forgotten = new FinalizationRegistry((game: number) => request({ type: "close", game }));

/** Any game, from its first move to its last. A call that throws leaves it unchanged. */
export class Game<V extends View = View> {
  #number: number;
  #shown: Shown | undefined;

  private constructor(shown: Shown) {
    this.#number = shown.game;
    this.#shown = shown;
    forgotten.register(this, shown.game, this);
  }

  /** The same setup, seed and moves always give the same game. Left out, the seed is fresh. */
  static start<S extends Setup>(setup: S, seed?: Whole): Game<ViewOf<Started<S["game"]>>> {
    return new Game(request({ type: "start", setup, seed: decimal(seed) }));
  }

  /** A run of The Games. Its seed alone decides which foes it has. Left out, the seed is fresh. */
  static run(seed?: Whole): DuelGame {
    return new Game(request({ type: "start_run", seed: decimal(seed) }));
  }

  /** The run that everyone has on a `day` in UTC, such as `2026-12-26`: by default, today. */
  static dailyRun(day = today()): DuelGame {
    return new Game(request({ type: "start_run", day }));
  }

  /** The ten best runs: those in the text that was `kept`, and `run` too if it is over. If it throws, keep the old text. */
  static bestRuns(kept?: string | null, run?: Game): BestRuns {
    const { best, runs, headlines, last_bouts, order, place } = request({
      type: "run",
      best: kept,
      game: run ? run.#number : undefined,
    });
    const headed = runs.map((score, index) => ({
      ...score,
      headline: headlines[index] ?? "",
      last_bout: last_bouts[index] ?? "",
    }));
    return { text: best, runs: headed, order, place: place ?? undefined };
  }

  /**
   * The first result of each daily run: those in the texts that were `kept`, earliest first, and then that of `run` if
   * it is over. The streak is counted up to `day`: by default, today in UTC.
   */
  static days(kept: string[], run?: Game, day = today()): Days {
    const { type: _, ...days } = request({ type: "days", today: day, kept, game: run ? run.#number : undefined });
    return days;
  }

  /** Fights one bout to its end, with no moves asked for. Unless you have a driver, you play `best`. */
  static fight(setup: DuelSetup & { game?: "duel" | "gladiators" }, seed?: Whole): DuelGame {
    return new Game(request({ type: "fight", setup, seed: decimal(seed) }));
  }

  /** Takes a game up from what `save` or `toJSON` gave, or from the bytes of a record file. */
  static load<V extends View = View>(record: string | Uint8Array | ArrayBuffer | object): Game<V> {
    const isFile = record instanceof Uint8Array || record instanceof ArrayBuffer;
    return new Game(request({ type: "load", record: isFile ? decode(record) : record }));
  }

  /** @internal Goes on from the record of a copy that has been played further, as in a worker. */
  takeUp(record: GameRecord): void {
    const shown = request({ type: "load", record });
    this.close();
    [this.#number, this.#shown] = [shown.game, shown];
    forgotten.register(this, shown.game, this);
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

  /** A fight: one turn. Name a move for each side whose driver is `host`: by default, you alone. */
  turn(you?: string, foe?: string): Told[] {
    return this.play({ type: "turn", you, foe });
  }

  /** A fight: gives up, where the rules allow it. */
  yield(side: Side = "you"): Told[] {
    return this.play({ type: "yield", side });
  }

  /** Goes on to the next game or bout. */
  next(): Told[] {
    return this.play({ type: "next" });
  }

  /** Shares the recovery points. The rest go to constitution. */
  train(points: { strength?: number; dexterity?: number } = {}): Told[] {
    return this.play({ type: "train", ...points });
  }

  /** What a plan for `train`, such as `{ strength: 1 }`, would do. It changes nothing. */
  training(plan: TrainingView["plan"] = {}): TrainingView {
    return answer({ type: "training", game: this.#number, plan });
  }

  /** Battle of Numbers: the safe numbers among at most 10,000, `from` and `to` included. */
  safeNumbers(from: number, to: number): number[] {
    return request({ type: "safe_numbers", game: this.#number, from, to }).numbers;
  }

  /** Takes one of the rewards on offer. */
  reward(name: string): Told[] {
    return this.play({ type: "reward", name });
  }

  /** Retires between games or bouts. */
  stop(): Told[] {
    return this.play({ type: "stop" });
  }

  /** Advice: a `nudge`, then the `move`, then the `values` of every move. It takes no draw from the dice. */
  hint(step?: HintStep): Hint {
    return answer({ type: "hint", game: this.#number, step });
  }

  /** Notes that a choice had help, as `hint` does. Call it when you show a hint that came from a copy, as in a worker. */
  noteHint(): void {
    request({ type: "hinted", game: this.#number });
  }

  /** Solves now what this thread's hints on rewards, and their review, will need. It can take seconds. */
  prepare(): void {
    request({ type: "prepare", game: this.#number });
  }

  /** If this game is a run of The Games, how it has gone so far. */
  runSummary(): RunSummary | undefined {
    return request({ type: "run", game: this.#number }).summary ?? undefined;
  }

  /** What each turn gained or lost, by decision and by luck. In a long career `reviewBout` is far quicker. */
  review(progress?: Progress): Review {
    return answer({ type: "review", game: this.#number }, progress);
  }

  /** The review of one bout: by default, the latest in which you moved. Its `reviewable` lists the others. */
  reviewBout(bout?: number, progress?: Progress): Review {
    const asked = bout === undefined ? ({ type: "review_latest" } as const) : ({ type: "review", bout } as const);
    return answer({ ...asked, game: this.#number }, progress);
  }

  /** Gives the game the name of whoever plays it, which travels in its record. */
  sign(player: string): void {
    request({ type: "sign", game: this.#number, player });
  }

  /** A retry, with fresh dice, from just before the turn that a review gives as `at`, or else from where the game stands. */
  branch(at?: number, seed?: Whole): Game<V> {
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
