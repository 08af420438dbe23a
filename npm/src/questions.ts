import { encodingNotices, request, type TextFile } from "./engine.js";
import { LanistaError } from "./error.js";
import type { Progress } from "./progress.js";
import type { ReplyTo } from "./replies.js";
import { csvOf } from "./roster-file.js";
import type {
  Aim,
  Audit,
  BalanceTable,
  BuiltIn,
  CareerOdds,
  Character,
  EngineRequest,
  Grade,
  HeatMap,
  Lesson,
  LessonRound,
  Manoeuvre,
  Odds,
  Policy,
  Question,
  Report,
  Rules,
  Sweep,
  TunedFight,
  TunedFoes,
  TunedRecovery,
  TunedRoster,
} from "./types.js";

type Fields<Type> = Omit<Extract<EngineRequest, { type: Type }>, "type" | "version">;
export type BalanceOptions = Omit<Fields<"balance">, "roster" | "rules" | "heroes" | "report">;
export type SweepQuestion = Omit<Fields<"sweep">, "report">;
export type AuditQuestion = Fields<"audit">;
export type HeatMapQuestion = Fields<"heat_map">;
export type TuneFoesQuestion = Fields<"tune_foes">;
export type TuneRosterQuestion = Omit<Fields<"tune_roster">, "roster">;
export type ReadSheet = Omit<ReplyTo<{ type: "sheet" }>, "type">;
export type DiceChances = Omit<ReplyTo<{ type: "dice" }>, "type">;
export type CheckedRules = Omit<ReplyTo<{ type: "rules" }>, "type">;

/** A reply without its envelope. */
export function answer<R extends EngineRequest>(message: R, progress?: Progress): ReplyTo<R> {
  const reply = request(message, progress);
  Reflect.deleteProperty(reply as object, "type");
  return reply;
}

/** The odds of one bout: exact, or for a large fight an estimate. */
export function odds(question: Question = {}, progress?: Progress): Odds {
  return answer({ type: "odds", question }, progress);
}

/** The chance of winning `bouts` bouts in a row. */
export function career(question: Question, bouts: number, progress?: Progress): CareerOdds {
  return answer({ type: "career", question, bouts }, progress);
}

/** The odds, a career or an audit as one or two numbers vary, such as `you.hp=10..50`. */
export function sweep(question: SweepQuestion = {}, progress?: Progress): Sweep {
  return answer({ ...question, type: "sweep" }, progress);
}

/** The answer to an `odds`, `career`, `sweep` or `balance` request, with its charts: each as HTML, and all as one page. */
export function report<R extends Extract<EngineRequest, { type: "odds" | "career" | "sweep" | "balance" }>>(
  asked: R,
  progress?: Progress,
): ReplyTo<R> & { report: Report } {
  return answer<R>({ ...asked, report: true }, progress) as ReplyTo<R> & { report: Report };
}

/** How far a habit can be exploited, and the reply that does it. */
export function grade(habit: string, question: Question = {}, progress?: Progress): Grade {
  return answer({ type: "grade", habit, question }, progress);
}

/** Best play as CSV, with a row for each position. */
export function policy(question: Question = {}, progress?: Progress): Policy {
  return answer({ type: "policy", question }, progress);
}

/** The chances of a formula, such as `4d6kh3`. With `rules` it may use their names, and their own fighters. */
export function dice(formula: string, rules?: Rules): DiceChances {
  return answer({ type: "dice", formula, rules });
}

/** Checks rules, and tells what they are made of. Version 1 rules come back with all that they inherit. */
export function checkRules(rules: Rules): CheckedRules {
  return answer({ type: "rules", rules });
}

/** The rules that can be asked for by name, each with its commented file. */
export function builtInRules(): BuiltIn[] {
  return request({ type: "built_in" }).rules;
}

/** The characters of a roster. With `rules`, its columns are their attributes, and its habits are checked too. */
export function roster(csv: TextFile, rules?: Rules): Character[] {
  return request({ type: "roster", roster: csvOf(csv), rules }).characters;
}

/** All that is skipped, guessed or ignored in reading a roster. Given bytes, that takes in their encoding. */
export function rosterNotices(csv: TextFile, rules?: Rules): string[] {
  const encoding = encodingNotices(csv);
  try {
    return [...request({ type: "roster", roster: csvOf(csv), rules }).notices, ...encoding];
  } catch (error) {
    // It is for `roster` to say why one cannot be read.
    if (error instanceof LanistaError && error.kind === "roster") return encoding;
    throw error;
  }
}

/** A sheet, cell by cell, whether or not it is a sound roster. `pasted` text is cells that were copied, and not a file. */
export function readSheet(file: TextFile, { rules, pasted }: { rules?: Rules; pasted?: boolean } = {}): ReadSheet {
  const sheet = answer({ type: "sheet", text: csvOf(file), rules, pasted });
  return { ...sheet, notices: [...sheet.notices, ...encodingNotices(file)] };
}

/** CSV as the command line writes it: no cell is run as a formula, and letters beyond ASCII keep their shape. */
export function writeSheet(rows: string[][]): string {
  return request({ type: "csv", rows }).csv;
}

/** Only what a game uses: rules with no comments, and the names, attributes, habits and moves of a roster's characters. */
export function publishable({ rules, roster }: { rules?: Rules; roster?: TextFile }): {
  rules?: string;
  roster?: string;
} {
  return answer({ type: "publishable", rules, roster: roster === undefined ? undefined : csvOf(roster) });
}

/** The odds of every match in a roster or, with `heroes`, of those against all the others. */
export function balance(
  csv: TextFile,
  rules?: Rules,
  progress?: Progress,
  heroes?: string[],
  options?: BalanceOptions,
): BalanceTable {
  const table = answer({ ...options, type: "balance", roster: csvOf(csv), rules, heroes }, progress);
  return { ...table, notices: [...table.notices, ...encodingNotices(csv)] };
}

/** Moves each monster of a roster toward his target. The `hero` is a name in it, or a fighter. */
export function tuneRoster(csv: TextFile, question: TuneRosterQuestion, progress?: Progress): TunedRoster {
  const tuned = answer({ ...question, type: "tune_roster", roster: csvOf(csv) }, progress);
  return { ...tuned, notices: [...tuned.notices, ...encodingNotices(csv)] };
}

/** Finds foes whom the `hero` beats about as often as the aim's `target` says. */
export function tuneFoes(question: TuneFoesQuestion, progress?: Progress): TunedFoes {
  return answer({ ...question, type: "tune_foes" }, progress);
}

/** Finds the least change to what the aim names: the hero, named numbers or the foe. With a roster, he meets all of it. */
export function tuneFight(question: Question, aim: Aim, progress?: Progress, csv?: TextFile): TunedFight {
  return answer({ type: "tune_fight", question, aim, roster: csv === undefined ? undefined : csvOf(csv) }, progress);
}

/** Finds the recovery that gives the aim's `target` as the chance of winning `bouts` bouts in a row. */
export function tuneRecovery(question: Question, bouts: number, aim: Aim, progress?: Progress): TunedRecovery {
  return answer({ type: "tune_recovery", question, bouts, aim }, progress);
}

/** Whether every move earns its place under some rules. */
export function audit(question: AuditQuestion = {}, progress?: Progress): Audit {
  return answer({ ...question, type: "audit" }, progress);
}

/** The odds of one bout as two attributes vary. */
export function heatMap(question: HeatMapQuestion, progress?: Progress): HeatMap {
  return answer({ ...question, type: "heat_map" }, progress);
}

/** The lesson in mixing, for a share of bashes from 0 to 1. */
export function lesson(bashShare: number): Lesson {
  return answer({ type: "lesson", bash_share: bashShare });
}

/** Plays the last of `blows` in that lesson, against a foe who has seen the others. */
export function lessonRound(blows: Manoeuvre[]): LessonRound {
  return answer({ type: "lesson_round", blows });
}
