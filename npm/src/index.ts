export { decode, init, type ReplyTo, request, rosterNotices } from "./engine.js";
export { LanistaError } from "./error.js";
export * from "./game.js";
export type * from "./generated/protocol.js";
export type { WasmSource } from "./module.js";
export type { Progress } from "./progress.js";
export type { AuditQuestion, CheckedRules, HeatMapQuestion, TextFile } from "./questions.js";
export { audit, balance, career, checkRules, heatMap, lesson, lessonRound, odds, roster } from "./questions.js";
