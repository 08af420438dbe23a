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
  /** The fight is over, and must not be found from a later passage. */
  conclude(): void;
  hasPassage(name: string): boolean;
  goTo(name: string): void;
}

type Variables = Record<string, unknown>;

interface SugarCubeState {
  variables: Variables;
  current: { variables: Variables };
  history: unknown[];
  deltaEncode(history: unknown[]): unknown;
}

interface HarloweState {
  variables: Variables & { TwineScript_Set(name: string, value: unknown): void };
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
declare const session: { get(key: string): object | null; set(key: string, value: object): void };

const UNDER_WAY = "lanistaFight";

function sugarCube(state: SugarCubeState): Format {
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
    conclude: () => Reflect.deleteProperty(state.variables, UNDER_WAY),
    hasPassage: (name) => Story.has(name),
    goTo: (name) => Engine.play(name),
  };
}

/** Harlowe's saves and its undo go to the start of a passage, so only a reload goes on in mid-fight. */
function harlowe(state: HarloweState): Format {
  const key = `lanista-fight:${document.querySelector("tw-storydata")?.getAttribute("ifid")}`;
  const forget = () => attempt(() => sessionStorage.removeItem(key));
  // Harlowe takes up a reloaded story by loading it, straight after this script has run.
  queueMicrotask(() => {
    for (const event of ["forward", "back", "load"]) state.on(event, forget);
  });
  if (attempt(() => sessionStorage.getItem("Saved Session")) === null) forget();
  return {
    get: (name) => state.variables[name],
    set: (name, value) => state.variables.TwineScript_Set(name, value),
    table: (values) => new Map(Object.entries(values)),
    remember: (fight) => attempt(() => sessionStorage.setItem(key, fight)),
    recall: () => attempt(() => sessionStorage.getItem(key)),
    conclude: () => {},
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
