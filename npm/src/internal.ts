// What the package shares with Lanista's own page. It is no part of the package's interface, and may change at any time.
export * from "./chance.js";
export { dateAndTime, today } from "./dates.js";
export { type Child, commandKey, download, fill, h, svg } from "./dom.js";
export { QUOTED, worded } from "./error.js";
export { isYourMove } from "./fight/events.js";
export * from "./file-kinds.js";
export { fetchEngine } from "./module.js";
export { HEAD_BYTES } from "./signatures.js";
export type { InputOf, OutputOf } from "./solver/messages.js";
export { asksForHint } from "./solver/needs.js";
export { start, teletype, teletypeAnew } from "./solver/playing.js";
export { Solver } from "./solver/solver.js";
export { FOE_PREPARES, foeThinks, Thinking } from "./solver/thinking.js";
export { useWorker } from "./solver/thread.js";
export * from "./storage/index.js";
export { kindOf } from "./story/assets.js";
export { lastRead, places, saveIn } from "./story/places.js";
export { guardTaps } from "./taps.js";
