// Plays a story along many routes, to find the faults that show only when it runs. Nothing is fought or solved: each
// game is taken to be won, and on another route to be lost, in which case its hero falls.
import { invalid, messageOf } from "../error.js";
import { type CheckedRules, LanistaError, request } from "../index.js";
import type { Book } from "../story/book.js";
import { Runtime } from "../story/runtime.js";
import { hasTag, parseTag } from "../story/tags.js";
import type { Refusal } from "./faults.js";

const MOST_PAGES = 600;
/** Of those, how many may go a way that has been taken before. */
const MOST_REPEATS = 100;
/** How often one choice is taken, or one game given one outcome. A loop may need several rounds to be left. */
const MOST_VISITS = 4;
/** A page that asks for more guesses may be in a loop that only the true answers end. */
const MOST_GUESSES = 100;
const OUTCOMES = ["win", "loss"];
const ALL_WOUNDS = "1000000";
/** The calls that need a hero who can stand. */
const FIGHTS = ["fight", "settle_fight", "odds_of", "best_opening"];

/** What `lanista_state` holds here: the engine's ledger, and what has been assumed. */
interface State {
  ledger: string;
  outcome?: string;
  /** The two sides of the fight that is asked for. */
  sides?: string[];
  /** Whoever last fell as a hero. */
  fallen?: string;
  settled?: number;
}

/** A way on from a page: one of its choices, or an outcome of its game. */
interface Branch {
  ink: string;
  choice?: number;
  outcome: string;
  /** The same for the same way on from the same place. */
  key: string;
}

/** A fault, with where it was met: a path in the compiled story, and those of the calls that led there. */
export interface Stop extends Refusal {
  paths: string[];
}

class GivenUp extends Error {}

class Explorer {
  readonly stops: Stop[] = [];
  readonly #pending: Branch[] = [];
  readonly #visits = new Map<string, number>();
  #runtime: Runtime;
  #state: State = { ledger: "" };
  #outcome = "win";
  #guesses = 0;
  #hasSettled = false;

  constructor(
    private readonly json: string,
    private readonly story: number,
    private readonly rules: CheckedRules,
  ) {
    this.#runtime = this.#opened();
    this.#pending.push({ ink: this.#runtime.state.ToJson(), outcome: "win", key: "" });
  }

  /** The way that has been taken least comes first, and the latest among equals. */
  run(): void {
    const visits = ({ key }: Branch) => this.#visits.get(key) ?? 0;
    for (let [pages, repeats] = [0, 0]; pages < MOST_PAGES && this.#pending.length > 0; pages++) {
      const branch = this.#pending.reduce((best, other) => (visits(other) <= visits(best) ? other : best));
      if (visits(branch) >= MOST_VISITS || (visits(branch) > 0 && ++repeats > MOST_REPEATS)) return;
      this.#pending.splice(this.#pending.indexOf(branch), 1);
      this.#visits.set(branch.key, visits(branch) + 1);
      try {
        this.#turnPage(branch);
      } catch (error) {
        const refusal = error instanceof LanistaError ? error : invalid(messageOf(error));
        const { reason: message, suggestion } = refusal;
        if (!(error instanceof GivenUp)) this.stops.push({ message, suggestion, paths: this.#runtime.paths });
        // Each endless loop takes seconds to find.
        if (message.includes("runs on without")) return;
        this.#runtime = this.#opened();
      }
    }
  }

  #opened(): Runtime {
    const runtime = new Runtime(this.json);
    const bind = (name: string, call: (state: State, words: string[]) => unknown) =>
      runtime.BindExternalFunctionGeneral(
        name,
        ([state, ...words]) => call(state ? JSON.parse(String(state)) : { ledger: "" }, words.map(String)),
        true,
      );
    bind("lanista_ask", (state, words) => this.#ask(state, words));
    bind("lanista_do", (state, words) => JSON.stringify(this.#obey(state, words)));
    const result = () => JSON.stringify(this.#decided(this.#state, this.#outcome));
    runtime.BindExternalFunctionGeneral("lanista_result", result, false);
    runtime.makeRepeatable(1);
    return runtime;
  }

  #turnPage(branch: Branch): void {
    const runtime = this.#runtime;
    runtime.state.LoadJson(branch.ink);
    runtime.renewLimits();
    [this.#outcome, this.#guesses, this.#hasSettled] = [branch.outcome, 0, false];
    const gameTag = () => runtime.currentTags?.find((tag) => tag.startsWith("lanista:"));
    this.#state = JSON.parse(gameTag()?.slice("lanista:".length) ?? "{}");
    if (branch.choice !== undefined) runtime.choose(branch.choice);
    let isAtGame = false;
    try {
      while (runtime.canContinue && !isAtGame) {
        runtime.Continue();
        if (hasTag(runtime.currentTags?.map(parseTag) ?? [], "restart")) return;
        isAtGame = gameTag() !== undefined;
      }
    } finally {
      const isAtChoice = branch.choice !== undefined || branch.key === "";
      if (this.#hasSettled && isAtChoice && branch.outcome === "win") {
        this.#pending.push({ ...branch, outcome: "loss", key: `${branch.key} loss` });
      }
    }
    const ink = runtime.state.ToJson();
    const { fallen, outcome }: State = JSON.parse(String(runtime.variable("lanista_state") || "{}"));
    const add = (way: Omit<Branch, "ink">) =>
      this.#pending.push({ ...way, ink, key: `${way.key} ${fallen} ${outcome}` });
    if (isAtGame) for (const outcome of OUTCOMES) add({ outcome, key: `${runtime.paths} ${outcome}` });
    for (const [choice, { path, tags }] of isAtGame ? [] : runtime.choices.entries()) {
      if (!hasTag(tags.map(parseTag), "unclickable")) add({ choice, outcome: "win", key: path });
    }
  }

  #engine(name: string, { ledger }: State, ...words: string[]): string | number {
    const given = [ledger, ...words, "", "", ""].slice(0, 5);
    return request({ type: "story_call", story: this.story, name, arguments: given }).answer;
  }

  #hasFallen(state: State, who: string): boolean {
    return this.#engine("lanista_ask", state, "attribute_of", who, this.rules.life) === 0;
  }

  #needStanding(state: State, [call = "", hero = ""]: string[]): void {
    if (!FIGHTS.includes(call) || !this.#hasFallen(state, hero)) return;
    const suggestion = "after a loss, end the story or call `heal`";
    throw invalid(`\`${hero}\` may have fallen by now, and \`${call}\` would then stop the story`, suggestion);
  }

  #guess<T>(answer: T): T {
    if (++this.#guesses > MOST_GUESSES) throw new GivenUp();
    return answer;
  }

  #ask(state: State, words: string[]): string | number {
    this.#needStanding(state, words);
    const [call = ""] = words;
    if (call === "last_outcome") return state.outcome ?? "none";
    const guesses = new Map(Object.entries({ odds_of: 50, last_turns: 8, last_count: 2 }));
    const guess = call === "best_opening" ? this.rules.moves[0] : guesses.get(call);
    return guess === undefined ? this.#engine("lanista_ask", state, ...words) : this.#guess(guess);
  }

  #obey(state: State, words: string[]): State {
    this.#needStanding(state, words);
    const [call = "", ...rest] = words;
    const isSettled = call === "settle_fight";
    const ledger = String(this.#engine("lanista_do", state, isSettled ? "fight" : call, ...rest));
    const next = { ...state, ledger, ...(FIGHTS.includes(call) && { sides: rest.slice(0, 2) }) };
    if (next.fallen && !this.#hasFallen(next, next.fallen)) next.fallen = undefined;
    if (!isSettled) return next;
    // They take turns, so that a story that settles fights until one goes the other way gets on.
    const settled = state.settled ?? 0;
    const outcome = OUTCOMES[(OUTCOMES.indexOf(this.#outcome) + settled) % OUTCOMES.length] ?? "win";
    this.#hasSettled = true;
    return this.#guess({ ...this.#decided(next, outcome), settled: settled + 1 });
  }

  #decided({ sides, ...state }: State, outcome: string): State {
    const loser = sides?.[outcome === "win" ? 1 : 0];
    if (!loser) return { ...state, outcome };
    const ledger = String(this.#engine("lanista_do", state, "wound", loser, ALL_WOUNDS));
    return { ...state, ledger, outcome, ...(outcome === "loss" && { fallen: loser }) };
  }
}

export function explore({ ink, rules, roster }: Book, about: CheckedRules): Stop[] {
  const { story } = request({ type: "story_start", rules, roster, seed: "1" });
  try {
    const explorer = new Explorer(ink, story, about);
    explorer.run();
    return explorer.stops;
  } finally {
    request({ type: "story_close", story });
  }
}
