import { type ReplyTo, request, rosterNotices } from "./engine.js";
import type {
  Audit,
  BalanceTable,
  CareerOdds,
  Character,
  EngineRequest,
  HeatMap,
  Lesson,
  LessonRound,
  Manoeuvre,
  Odds,
  Question,
  Rules,
} from "./generated/protocol.js";
import type { Progress } from "./progress.js";
import { csvOf } from "./roster-file.js";

type Fields<Type> = Omit<Extract<EngineRequest, { type: Type }>, "type" | "version">;
export type AuditQuestion = Fields<"audit">;
export type HeatMapQuestion = Fields<"heat_map">;
export type CheckedRules = Omit<ReplyTo<{ type: "rules" }>, "type">;
/** A file's text, or its bytes in any encoding that `decode` reads. */
export type TextFile = string | Uint8Array | ArrayBuffer;

/** A reply without its envelope. */
export function answer<R extends EngineRequest>(message: R, progress?: Progress): ReplyTo<R> {
  const reply = request(message, progress);
  Reflect.deleteProperty(reply, "type");
  return reply;
}

/** The exact odds of one bout. */
export function odds(question: Question = {}, progress?: Progress): Odds {
  return answer({ type: "odds", question }, progress);
}

/** The chance of winning `bouts` bouts in a row. */
export function career(question: Question, bouts: number, progress?: Progress): CareerOdds {
  return answer({ type: "career", question, bouts }, progress);
}

/** Checks rules, and gives them with all that they inherit. */
export function checkRules(rules: Rules): CheckedRules {
  return answer({ type: "rules", rules });
}

/** The characters of a roster. With `rules`, their habits are checked too. */
export function roster(csv: TextFile, rules?: Rules): Character[] {
  return request({ type: "roster", roster: csvOf(csv), rules }).characters;
}

/** The odds of every match in a roster. */
export function balance(csv: TextFile, rules?: Rules, progress?: Progress): BalanceTable {
  const table = answer({ type: "balance", roster: csvOf(csv), rules }, progress);
  // The engine is sent text, and cannot tell how it was saved.
  return { ...table, notices: [...new Set([...rosterNotices(csv), ...table.notices])] };
}

/** Whether every manoeuvre earns its place under some rules. */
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
