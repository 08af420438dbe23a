/**
 * The protocol's types, as the package exports them.
 *
 * A name from release 0.1.0 still means what it did: Battle of Numbers, or Gladiators with its six manoeuvres and three
 * attributes. Where the protocol has outgrown one, the name that begins with `Any` holds for all rules.
 */
import type * as protocol from "./generated/protocol.js";
import type { Fighter, Manoeuvre, Training } from "./generated/protocol.js";

export type * from "./generated/protocol.js";
export type {
  Analysis as AnyAnalysis,
  Audit as AnyAudit,
  Axis as AnyAxis,
  BalanceTable as AnyBalanceTable,
  BoutReview as AnyBoutReview,
  Character as AnyCharacter,
  Command as AnyCommand,
  Hint as AnyHint,
  Measure as AnyMeasure,
  Odds as AnyOdds,
  Phase as AnyPhase,
  Question as AnyQuestion,
  Setup as AnySetup,
  Told as AnyTold,
  View as AnyView,
} from "./generated/protocol.js";

/** `Type` with other `Fields`. Those that it has gained since are `Later`, and a value made by hand may lack them. */
type With<Type, Fields, Later extends keyof Type = never> = Omit<Type, keyof Fields | Later> &
  Fields &
  Partial<Pick<Type, Later>>;

export type Attribute = keyof Fighter;
export type Tactic = "best" | "random" | Manoeuvre;
export type PerManoeuvre<Value = number> = Record<Manoeuvre, Value>;
export type PerManoeuvreDouble = PerManoeuvre<number>;
export type PerManoeuvre_PerManoeuvreDouble = PerManoeuvre<PerManoeuvreDouble>;
export type TrainingInput = Partial<Pick<Training, "strength" | "dexterity">>;
export type ErrorKind = Exclude<protocol.ErrorKind, "cancelled">;
export type Measure = Exclude<protocol.Measure, "worth">;
export type Phase = Exclude<protocol.Phase, "reward">;

export type Setup = Exclude<protocol.Setup, { game: "duel" }>;
export type DuelSetup = Omit<Extract<protocol.Setup, { game: "duel" }>, "game">;
export type Command =
  | Extract<protocol.Command, { type: "take" | "yield" | "next" | "train" | "stop" }>
  | { type: "turn"; you?: Manoeuvre | null; foe?: Manoeuvre | null };
export type Told1 = protocol.Event;
export type Told = Told1 & { text: string; cue?: protocol.Cue };
export type NumbersView = With<protocol.NumbersView, { phase: Phase }>;
export type GladiatorsView = With<protocol.GladiatorsView, { phase: Phase }>;
export type View = (NumbersView & { game: "numbers" }) | (GladiatorsView & { game: "gladiators" });

export type Question = With<
  protocol.Question,
  {
    rules?: protocol.Rules;
    you?: protocol.FighterInput | null;
    foe?: protocol.FighterInput | null;
    tactic?: Tactic;
    training?: TrainingInput | null;
  }
>;
export type Axis = With<protocol.Axis, { attribute: Attribute }>;
export type Fault = With<protocol.Fault, { kind: ErrorKind }>;
export type Odds = With<
  protocol.Odds,
  { measure: Measure; values: PerManoeuvreDouble },
  "escape" | "worth" | "value_bounds"
>;
export type CareerOdds = With<protocol.CareerOdds, { training?: Training }>;
export type Character = With<protocol.Character, { fighter: Fighter }>;
export type BalanceTable = With<protocol.BalanceTable, { characters: Character[] }, "best_bounds" | "random_bounds">;
export type Audit = With<
  protocol.Audit,
  { ban_cost: PerManoeuvreDouble; matches: Fighter[] },
  "never_available" | "score"
>;
export type HeatMap = With<protocol.HeatMap, unknown, "bounds">;
export type Analysis = With<
  protocol.Analysis,
  { odds: Odds; mix: PerManoeuvreDouble; foe_mix: PerManoeuvreDouble; table: PerManoeuvre_PerManoeuvreDouble }
>;
export type Hint = With<protocol.Hint, { analysis?: Analysis }>;
export type TurnReview = With<protocol.TurnReview, unknown, "error_bound">;
export type BoutReview = With<protocol.BoutReview, { measure: Measure; turns: TurnReview[] }, "error_bound">;

export interface Review {
  bouts: BoutReview[];
}

export interface AnyReview {
  bouts: protocol.BoutReview[];
  /** The number of every bout of the game in which you moved. */
  reviewable: number[];
  /** The move or the reward that cost most, if any cost half a point. */
  costliest?: protocol.Costliest | null;
  /** The name that the game is signed with. */
  player?: string;
  /** Whether the game was played on from another, and so is no first try. */
  retry: boolean;
  /** The choices for which a hint was taken. */
  hints: number;
}

export interface BestRuns {
  /** The text to keep, and to give back next time. */
  text: string;
  /** The best first. */
  runs: (protocol.RunScore & { headline: string })[];
  /** The place from 0 of the run that was given, if it is over and among them. */
  place: number | undefined;
}
