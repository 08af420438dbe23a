// The cast of a Twine story from fight to fight. It is kept by the same host as that of an ink story.

import { fromBase64, toBase64 } from "../base64.js";
import { invalid } from "../error.js";
import { checkRules, type Game, LanistaError, request, roster } from "../index.js";
import type { Foresight } from "../story/foresight.js";
import { lending, taken } from "../story/lending.js";

const VERSION = 1;
/** More than any fighter has. */
const ALL_WOUNDS = "1000000";

export interface Setting {
  rules: string;
  roster: string;
  /** Each character as the roster has him, with any dice unrolled. A story begins before the engine has loaded, and so cannot ask. */
  cast: (Condition & { name: string })[];
}

/** What a story can read of its hero after a fight, and change before the next. */
export interface Condition {
  wounds: unknown;
  fighter: Record<string, unknown>;
}

/** All that lasts from one fight to the next. */
export interface Standing {
  seed: string;
  ledger: string;
  /** The last hero, or before any fight the first, as the story was told of him. */
  told?: Condition & { hero: string };
}

/** As letters and digits, since Harlowe does not save every backslash and quote as it was. */
export const packed = (value: object, version = VERSION) =>
  toBase64(new TextEncoder().encode(JSON.stringify({ ...value, version })));

export function unpacked<T>(text: unknown, latest = VERSION): (T & { version?: number }) | undefined {
  if (!text) return undefined;
  let value: T & { version?: number };
  try {
    value = JSON.parse(new TextDecoder().decode(fromBase64(String(text))));
  } catch {
    throw invalid(
      "the story's record of its fights is damaged",
      "leave the variables whose names start with $lanista alone",
    );
  }
  if (!value.version || value.version > latest) throw invalid("this save comes from a later release of Lanista");
  return value;
}

export const freshSeed = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);

function call(story: number, name: string, ...words: string[]): string | number {
  return request({ type: "story_call", story, name, arguments: [...words, "", "", ""].slice(0, 5) }).answer;
}

function conditionOf(who: string, story: number, ledger: string, attributes: string[]): Condition {
  const values = attributes.map((name) => [name, call(story, "lanista_ask", ledger, "attribute_of", who, name)]);
  return { wounds: call(story, "lanista_ask", ledger, "wounds_of", who), fighter: Object.fromEntries(values) };
}

export function castOf(setting: Omit<Setting, "cast">): Setting["cast"] {
  // A story refuses some habits that a roster may have.
  request({ type: "story_close", story: request({ type: "story_start", ...setting }).story });
  const { attributes } = checkRules(setting.rules);
  return roster(setting.roster, setting.rules).map(({ name, fighter }) => ({
    name,
    wounds: 0,
    fighter: Object.fromEntries(attributes.map((attribute) => [attribute, fighter[attribute]])),
  }));
}

/** One fight. The same standing, condition and names always give the same one. */
export class Engagement {
  #story: number;
  #ledger: string;
  readonly game: Game;

  constructor(
    private readonly setting: Setting,
    private readonly standing: Standing,
    now: Condition,
    private readonly hero: string,
    foe: string,
    foresight: Foresight,
  ) {
    this.#story = request({
      type: "story_start",
      rules: setting.rules,
      roster: setting.roster,
      seed: standing.seed,
    }).story;
    this.#ledger = standing.ledger;
    try {
      this.#takeChanges(now);
      if (this.#hasFallen(hero)) throw invalid(`${hero} has fallen, and cannot fight`, "lower $wounds first");
      this.#do("fight", hero, foe);
      const asked = foresight.line(this.#story, "", [`lanista:${this.#ledger}`]);
      this.#story = asked.story;
      this.game = taken(asked.game) as Game;
    } catch (error) {
      this.close();
      if (!(error instanceof LanistaError)) throw error;
      throw invalid(error.reason.replace(/^in `\w+`: /, ""), error.suggestion);
    }
  }

  /** Takes the finished game, which may be one that was taken up from a record. */
  finish(game: Game): Condition & { outcome: string; standing: Standing } {
    const [story, hero] = [this.#story, this.hero];
    lending(game, (number) => request({ type: "story_finish", story, game: number }));
    this.#ledger = String(request({ type: "story_call", story, name: "lanista_result", arguments: [] }).answer);
    const told = conditionOf(hero, story, this.#ledger, checkRules(this.setting.rules).attributes);
    const standing = { seed: this.standing.seed, ledger: this.#ledger, told: { hero, ...told } };
    return { ...told, outcome: String(this.#ask("last_outcome")), standing };
  }

  close(): void {
    request({ type: "story_close", story: this.#story });
  }

  /** Whatever the story has done to `$fighter` and `$wounds` since it was last told of them. */
  #takeChanges({ wounds, fighter }: Condition): void {
    const { told } = this.standing;
    if (!told) return;
    for (const [name, value] of Object.entries(fighter).filter(([name, value]) => value !== told.fighter[name])) {
      const was = this.#ask("attribute_of", told.hero, name);
      if (typeof was !== "number" || typeof value !== "number")
        this.#do("set_attribute", told.hero, name, String(value));
      else this.#do("change_attribute", told.hero, name, String(Math.round(value) - was));
    }
    if (typeof wounds !== "number" || wounds === told.wounds) return;
    this.#do("heal", told.hero, ALL_WOUNDS);
    this.#do("wound", told.hero, String(Math.max(0, Math.round(wounds))));
  }

  #hasFallen(who: string): boolean {
    return this.#ask("attribute_of", who, checkRules(this.setting.rules).life) === 0;
  }

  #ask(...words: string[]): string | number {
    return call(this.#story, "lanista_ask", this.#ledger, ...words);
  }

  #do(...words: string[]): void {
    this.#ledger = String(call(this.#story, "lanista_do", this.#ledger, ...words));
  }
}
