import { messageOf } from "../error.js";
import { checkRules, type FighterInput, type GladiatorsSetup, LanistaError, type Rules, type Whole } from "../index.js";

/** Keys of a rule file's `[wording]`, such as `{ bash: "CLUB", foe_is_hit: "THE WOLF YELPS." }`. */
export type Wording = Record<string, string | string[]>;

/** What a fight is started from. Each is an attribute too: `foeName` is `foe-name`. */
export interface FightOptions {
  you?: FighterInput;
  foe?: FighterInput;
  youName?: string;
  foeName?: string;
  /** `perfect`, `random`, a manoeuvre, or a habit that the rules name. */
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
function parsed<T>(name: string, value: T | string): T {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch (error) {
    throw new LanistaError({ kind: "rules", message: `${name} is not JSON: ${messageOf(error)}` });
  }
}

function worded(rules: Rules, wording: Wording): Rules {
  const whole = checkRules(rules).rules as { wording: Wording };
  return { ...whole, wording: { ...whole.wording, ...wording } };
}

export function setupOf(options: FightOptions, career: boolean): GladiatorsSetup {
  const given = options.rules ?? "published";
  const rules = typeof given === "string" && /^\s*\{/.test(given) ? parsed<Rules>("rules", given) : given;
  return {
    rules: options.wording ? worded(rules, parsed("wording", options.wording)) : rules,
    you: { fighter: options.you, name: options.youName },
    foe: { fighter: options.foe, name: options.foeName, driver: options.opponent },
    range: options.range === undefined ? undefined : Number(options.range),
    single: !career,
  };
}
