import { LanistaError, messageOf } from "../error.js";
import type { Whole } from "../game.js";
import { checkRules } from "../questions.js";
import type { Rules, Setup, WrittenFighter } from "../types.js";

/** Keys of a rule file's `[wording]`, such as `{ bash: "CLUB", foe_is_hit: "THE WOLF YELPS." }`. */
export type Wording = Record<string, string | string[]>;

/** What a fight is started from. Each is an attribute too: `foeName` is `foe-name`. */
export interface FightOptions {
  you?: WrittenFighter;
  foe?: WrittenFighter;
  youName?: string;
  foeName?: string;
  /** `perfect`, `learner`, `random`, a move, or a habit that the rules name. */
  opponent?: string;
  rules?: Rules;
  /** As an attribute, it is JSON. */
  wording?: Wording | string;
  range?: number | string;
  seed?: Whole;
}

export const OPTION_ATTRIBUTES = {
  you: "you",
  foe: "foe",
  youName: "you-name",
  foeName: "foe-name",
  opponent: "opponent",
  rules: "rules",
  wording: "wording",
  range: "range",
  seed: "seed",
} as const satisfies Record<keyof FightOptions, string>;

/** An attribute can hold an object only as JSON. */
export function parsed<T>(name: string, value: T | string): T {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch (error) {
    throw new LanistaError({ kind: "rules", message: `${name} is not JSON: ${messageOf(error)}` });
  }
}

function worded(rules: Rules, wording: Wording): Rules {
  const checked = checkRules(rules);
  // Version 1 rules come back as an object with all that they inherit, and version 2 rules as text.
  const whole = checked.version === 1 ? checked.rules : rules;
  if (typeof whole !== "string") return { ...whole, wording: { ...(whole.wording as Wording), ...wording } };
  if (/^[\w-]+$/.test(whole)) return { version: 2, extends: whole, wording };
  const message = "`wording` cannot be added to the text of a version 2 rule file";
  throw new LanistaError({ kind: "rules", message, suggestion: "put it in the file, under [wording]" });
}

export function setupOf(options: FightOptions, career: boolean): Setup {
  const given = options.rules ?? "published";
  const plain = typeof given === "string" && /^\s*\{/.test(given) ? parsed<Rules>("rules", given) : given;
  const rules = options.wording ? worded(plain, parsed("wording", options.wording)) : plain;
  const you = { fighter: options.you, name: options.youName };
  const foe = { fighter: options.foe, name: options.foeName, driver: options.opponent };
  const range = options.range === undefined ? undefined : Number(options.range);
  return { game: "duel", rules, you, foe, range, single: !career };
}
