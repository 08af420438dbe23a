// The story's `$wounds` and `$fighter`, through which it reads and changes its hero.
import type { Format } from "./formats.js";
import type { Passages } from "./passages.js";
import type { Condition, Setting } from "./troupe.js";

/** Where the hero's attributes go if the story has a `$fighter` of its own. */
const SPARE = "lanistaFighter";

function entriesOf(table: unknown): [string, unknown][] | undefined {
  if (table instanceof Map) return [...table];
  return table instanceof Object && table.constructor === Object ? Object.entries(table) : undefined;
}

/** `value`, and whatever the story has made of `before` since. */
function withChange(value: unknown, before: unknown, since: unknown): unknown {
  if (since === before || since === undefined) return value;
  const areNumbers = typeof value === "number" && typeof before === "number" && typeof since === "number";
  return areNumbers ? value + since - before : since;
}

export class Variables {
  /** The story's usual hero, before any fight. */
  readonly initial: Condition;
  readonly #attributes: string[];

  /** It sets those variables that the story uses, so that they can be read and changed before the first fight. */
  constructor(
    private readonly format: Format,
    { cast }: Setting,
    passages: Passages,
  ) {
    const heroes = passages.heroes().map((name) => name.toLowerCase());
    const fights = ({ name }: { name: string }) => heroes.filter((hero) => hero === name.toLowerCase()).length;
    const { wounds, fighter } = cast.reduce((usual, other) => (fights(other) > fights(usual) ? other : usual));
    [this.initial, this.#attributes] = [{ wounds, fighter }, Object.keys(fighter)];

    const makesItsOwn = passages.mention(/(?<!\bof )\$fighter\s*(to\b|=(?!=))|\binto \$fighter(?![\w'])/);
    const table = () => format.table(fighter);
    const starts = { wounds, [SPARE]: table(), ...(!makesItsOwn && { fighter: table() }) };
    for (const [name, value] of Object.entries(starts)) {
      if (format.get(name) === undefined && passages.mention(new RegExp(`\\$${name}\\b`))) format.set(name, value);
    }
  }

  read(): Condition {
    const entries = entriesOf(this.format.get(this.#tableName)) ?? [];
    const fighter = Object.fromEntries(entries.filter(([name]) => this.#attributes.includes(name)));
    const wounds = this.format.get("wounds");
    return { wounds: typeof wounds === "number" ? wounds : undefined, fighter };
  }

  /** What a side passage has done to them since the fight began, at `before`, still counts. */
  write({ wounds, fighter }: Condition, before: Condition): void {
    const [{ format }, since] = [this, this.read()];
    if (typeof (format.get("wounds") ?? 0) === "number") {
      format.set("wounds", Math.max(0, Number(withChange(wounds, before.wounds, since.wounds))));
    }
    const table = Object.fromEntries(entriesOf(format.get(this.#tableName)) ?? []);
    for (const [name, value] of Object.entries(fighter)) {
      table[name] = withChange(value, before.fighter[name], since.fighter[name]);
    }
    format.set(this.#tableName, format.table(table));
  }

  /** `$fighter` is the story's own unless it is a table of some of the attributes, or of all of them and more. */
  get #tableName(): string {
    const value = this.format.get("fighter");
    const keys = entriesOf(value)?.map(([name]) => name);
    const isWithin = (some: string[], all: string[]) => some.every((name) => all.includes(name));
    const isOurs = keys && (isWithin(keys, this.#attributes) || isWithin(this.#attributes, keys));
    return value === undefined || isOurs ? "fighter" : SPARE;
  }
}
