export { decode, init, request, type TextFile } from "./engine.js";
export { LanistaError } from "./error.js";
export * from "./game.js";
export type { WasmSource } from "./module.js";
export type { Progress } from "./progress.js";
export type {
  AuditQuestion,
  BalanceOptions,
  CheckedRules,
  DiceChances,
  HeatMapQuestion,
  ReadSheet,
  SweepQuestion,
  TuneFoesQuestion,
  TuneRosterQuestion,
} from "./questions.js";
export {
  audit,
  balance,
  builtInRules,
  career,
  checkRules,
  dice,
  grade,
  heatMap,
  lesson,
  lessonRound,
  odds,
  policy,
  publishable,
  readSheet,
  report,
  roster,
  rosterNotices,
  sweep,
  tuneFight,
  tuneFoes,
  tuneRecovery,
  tuneRoster,
  writeSheet,
} from "./questions.js";
export type { ReplyTo } from "./replies.js";
export type * from "./types.js";
