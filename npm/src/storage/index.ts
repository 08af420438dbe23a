/**
 * The one way in which games, best runs, story places and projects are kept in a browser.
 *
 * A tab writes over or deletes only what it last read, and otherwise both are kept. What the browser refuses stays in
 * memory and is tried again, and leaving the page asks first.
 */
export type { Entry, Files, Refusal } from "./entry.js";
export { inLocalStorage, inWorkshopDatabase } from "./migration.js";
export { type Keeping, type Kept, type Slot, Store, type Watcher } from "./store.js";
