// What differs between the two story formats. Each runs a story's JavaScript where its own objects are in scope.
import { attempt } from "../storage/entry.js";

export interface Format {
  /** A variable, by its name with no `$`. */
  get(name: string): unknown;
  set(name: string, value: unknown): void;
  /** The format's own kind of table, for a story to read. */
  table(values: Record<string, unknown>): unknown;
  /** Keeps the fight under way where a reload finds it. */
  remember(fight: string): void;
  recall(): unknown;
  forget(): void;
  /** The name of the passage that is showing, and of the one before it. */
  passage(): string;
  previous(): string | undefined;
  /** How many passages have led here. */
  turn(): number;
  /** Calls `listener` before a passage is shown. It may give the random numbers that the passage is to draw again. */
  onArrival(listener: () => number[] | undefined): void;
  /** The random numbers that the passage has drawn, if the format would draw others after a reload. */
  draws(): number[] | undefined;
  hasPassage(name: string): boolean;
  goTo(name: string): void;
}

type Variables = Record<string, unknown>;

interface SugarCubeState {
  variables: Variables;
  current: { variables: Variables };
  history: unknown[];
  passage: string;
  turns: number;
  random(): number;
  peek(offset: number): { title: string } | null;
  deltaEncode(history: unknown[]): unknown;
}

interface HarloweState {
  variables: Variables & { TwineScript_Set(name: string, value: unknown): void };
  passage: string;
  pastLength: number;
  history(): string[];
  on(event: string, listener: () => void): void;
}

interface MacroCall {
  args: unknown[];
  output: ParentNode;
  error(message: string): void;
}

declare const State: unknown;
declare const Engine: { play(name: string): void; goToPassage(name: string): void };
declare const Macro: { add(name: string, definition: { handler(this: MacroCall): void }): void };
declare const Story: { has(name: string): boolean };
declare const Passages: { has(name: string): boolean };
/** The events of a passage reach only its listeners. */
declare const jQuery: (target: Document) => { on(event: string, listener: () => void): void };
declare const session: { get(key: string): object | null; set(key: string, value: object): void };

const UNDER_WAY = "lanistaFight";
const MOST_DRAWS = 1000;

/** Until `stop` is called, SugarCube's lots draw the `earlier` numbers first, and all that they draw is in `draws`. */
function recordingDraws(state: SugarCubeState, earlier: number[] = []): { draws: number[]; stop(): void } {
  const [{ random }, pick, draws] = [Math, Reflect.get(Array.prototype, "random"), [] as number[]];
  Math.random = () => {
    const draw = earlier[draws.length] ?? random();
    if (draws.length < MOST_DRAWS) draws.push(draw);
    return draw;
  };
  // `either` picks through this method, which holds on to the browser's own `Math.random`.
  Reflect.set(Array.prototype, "random", function (this: unknown[], ...bounds: unknown[]) {
    return bounds.length > 0 ? pick.apply(this, bounds) : this[Math.floor(state.random() * this.length)];
  });
  function stop(): void {
    Math.random = random;
    Reflect.set(Array.prototype, "random", pick);
  }
  return { draws, stop };
}

function sugarCube(state: SugarCubeState): Format {
  let recording: ReturnType<typeof recordingDraws> | undefined;
  Macro.add("fight", {
    handler() {
      const names = ["hero", "foe", "next", "otherwise"];
      if (this.args.length < 2 || this.args.length > names.length) {
        return this.error('write <<fight "Hero" "Foe" "Next passage">>');
      }
      const bout = document.createElement("lanista-bout");
      for (const [place, given] of this.args.entries()) {
        // A passage may be given as a [[link]].
        bout.setAttribute(names[place] ?? "", String(given instanceof Object && "link" in given ? given.link : given));
      }
      this.output.append(bout);
    },
  });
  return {
    get: (name) => state.variables[name],
    set: (name, value) => Reflect.set(state.variables, name, value),
    table: (values) => ({ ...values }),
    remember(fight) {
      // A reload and a save have only what was there when the passage began, so it goes into the history too.
      state.variables[UNDER_WAY] = state.current.variables[UNDER_WAY] = fight;
      attempt(() => session.set("state", { ...session.get("state"), delta: state.deltaEncode(state.history) }));
    },
    recall: () => state.variables[UNDER_WAY],
    forget: () => Reflect.deleteProperty(state.variables, UNDER_WAY),
    passage: () => state.passage,
    previous: () => state.peek(1)?.title,
    turn: () => state.turns,
    onArrival(listener) {
      // A reload runs the passage afresh, and its text must name the same foe as its fight.
      jQuery(document).on(":passagestart", () => {
        recording?.stop();
        recording = recordingDraws(state, listener());
      });
      jQuery(document).on(":passagerender", () => recording?.stop());
    },
    draws: () => recording?.draws,
    hasPassage: (name) => Story.has(name),
    goTo: (name) => Engine.play(name),
  };
}

/** Harlowe's saves hold the start of a passage, so the fight is kept beside them, for as long as the tab is open. */
function harlowe(state: HarloweState): Format {
  const key = `lanista-fight:${document.querySelector("tw-storydata")?.getAttribute("ifid")}`;
  const forget = () => attempt(() => sessionStorage.removeItem(key));
  if (attempt(() => sessionStorage.getItem("Saved Session")) === null) forget();
  return {
    get: (name) => state.variables[name],
    set: (name, value) => state.variables.TwineScript_Set(name, value),
    table: (values) => new Map(Object.entries(values)),
    remember: (fight) => attempt(() => sessionStorage.setItem(key, fight)),
    recall: () => attempt(() => sessionStorage.getItem(key)),
    forget,
    passage: () => state.passage,
    previous: () => state.history().at(-1),
    turn: () => state.pastLength,
    // Harlowe takes up a reloaded story by loading it, straight after this script has run.
    onArrival: (listener) =>
      queueMicrotask(() => {
        for (const event of ["forward", "back"]) state.on(event, listener);
        state.on("load", forget);
      }),
    draws: () => undefined,
    hasPassage: (name) => Passages.has(name),
    goTo: (name) => Engine.goToPassage(name),
  };
}

/** The format that is running this script, if it is one of the two. */
export function joinFormat(): Format | undefined {
  if (typeof State !== "object" || !State) return undefined;
  if ("deltaEncode" in State) return sugarCube(State as SugarCubeState);
  return "variables" in State && "TwineScript_Set" in Object(State.variables)
    ? harlowe(State as HarloweState)
    : undefined;
}
