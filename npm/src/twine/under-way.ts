// The fight that the reader has begun and not yet left behind. It outlasts a reload and a visit to another passage.
import type { Format } from "./formats.js";
import type { Passages } from "./passages.js";
import { type Condition, packed, unpacked } from "./troupe.js";

const VERSION = 2;

export interface UnderWay {
  passage: string;
  /** How many passages the reader had been through as it began, and when it was last shown. */
  firstTurn: number;
  turn: number;
  hero: string;
  foe: string;
  /** `$lanista` as it began, and the hero's variables then. */
  before: string;
  condition: Condition;
  /** Before a story's first fight: what those variables are compared with, if not the cast. */
  initial?: Condition;
  seed: string;
  record?: object;
  /** The random numbers that its passage drew. */
  draws?: number[];
  /** Once it is over: `$lanista`, and where its Continue button leads. */
  after?: string;
  onward?: string;
}

/** Version 1 knew a fight only by what it began from, and ignored the variables before a story's first. */
function migrated({ beginning, seed, record }: UnderWay & { beginning: string }, passage: string): UnderWay {
  const [before, wounds, entries, hero, foe] = JSON.parse(beginning);
  const condition = { wounds: wounds ?? undefined, fighter: Object.fromEntries(entries) };
  return {
    passage,
    firstTurn: -1,
    turn: -1,
    hero,
    foe,
    before: before ?? "",
    condition,
    initial: condition,
    seed,
    record,
  };
}

export class Keeper {
  constructor(
    private readonly format: Format,
    private readonly passages: Passages,
  ) {
    format.onArrival(() => {
      const fight = this.#recall();
      if (fight && this.#isLeftBehind(fight)) format.forget();
      return fight && this.#isBackAt(fight) && !this.#isLeftBehind(fight) ? fight.draws : undefined;
    });
  }

  keep(fight: UnderWay): void {
    this.format.remember(packed({ ...fight, turn: this.format.turn() }, VERSION));
  }

  /** The fight to go on with, in a passage that asks for one between these two. */
  find(hero: string, foe: string): UnderWay | undefined {
    const [fight, standing] = [this.#read(), this.format.get("lanista") ?? ""];
    if (fight?.passage !== this.format.passage()) return undefined;
    // In the turn of a finished fight, its result is there only if this is a second fight.
    const isSettled = standing === fight.after && fight.firstTurn !== this.format.turn();
    if (standing !== fight.before && !isSettled) return undefined;
    // A passage that draws its foe by lot may name another this time.
    return this.#isBackAt(fight) || (fight.hero === hero && fight.foe === foe) ? fight : undefined;
  }

  #read(): UnderWay | undefined {
    const fight = unpacked<UnderWay & { beginning: string }>(this.format.recall(), VERSION);
    return fight?.version === 1 ? migrated(fight, this.format.passage()) : fight;
  }

  /** One that cannot be read is reported by the next fight, which has somewhere to say so. */
  #recall(): UnderWay | undefined {
    try {
      return this.#read();
    } catch {
      return undefined;
    }
  }

  /** By a reload, by Back, or from a side passage. */
  #isBackAt({ passage, turn }: UnderWay): boolean {
    const { format, passages } = this;
    return passage === format.passage() && (turn === format.turn() || passages.isAside(format.previous(), passage));
  }

  /** A finished fight waits for its Continue button or, if it has none, for as long as the reader only looks aside. */
  #isLeftBehind(fight: UnderWay): boolean {
    const [here, turn] = [this.format.passage(), this.format.turn()];
    if (turn < fight.firstTurn) return true;
    if (!fight.after || (here === fight.passage && turn <= fight.turn)) return false;
    return fight.onward ? here === fight.onward : !this.passages.isAside(here, fight.passage) && !this.#isBackAt(fight);
  }
}
