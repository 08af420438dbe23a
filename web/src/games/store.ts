/**
 * Saved games, under one rule: a tab writes over or deletes only what it last read. Otherwise both copies are kept.
 */

/** Each game has a key of its own, so that writing one can never damage another. */
const PREFIX = "lanista:game:";
const VERSION = 1;

/** What is known of a game besides its record. */
export interface Card {
  title: string;
  /** Whether it is a duel under a rule file, whose title may be anything. */
  duel?: boolean | undefined;
  /** Whether it is a run of The Games. */
  run?: boolean | undefined;
  /** The address that started it, which also resumes it. */
  origin?: string | undefined;
  /** The seed that its link fixed. */
  seed?: string | undefined;
  /** The name that its player put to it. */
  player?: string | undefined;
}

export interface SavedGame extends Card {
  /** The text of its record file. */
  record: string;
  /** Where it stands, in a few words. */
  standing: string;
  moved: boolean;
  finished: boolean;
  /** Milliseconds since 1970. */
  updated: number;
}

export interface Entry {
  id: string;
  text: string;
  /** Left out if the text is damaged, or from a later release. */
  saved?: SavedGame | undefined;
  /** Why storage does not hold this text, if it does not. */
  refusal?: Refusal | undefined;
}

export type Refusal = "full" | "blocked";

/** One tab's hold on one game. */
export interface Slot {
  /** It changes when another tab is found to have written under it. */
  id: string;
  /** What storage held when this tab last read or wrote there. */
  known?: string | undefined;
  /** What storage refused. It lasts until the tab is closed. */
  waiting?: { text: string; refusal?: Refusal } | undefined;
}

export interface Watcher {
  /** After any change, by this tab or another. */
  changed?(): void;
  /** This tab's copy now has an id of its own, and the other tab's keeps the old one. */
  forked?(from: string, to: string): void;
}

const unstored = new Set<Slot>();
const watchers = new Set<Watcher>();

export const refusalOf = (error: unknown): Refusal =>
  error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";

function storedText(id: string): string | undefined {
  try {
    return localStorage.getItem(PREFIX + id) ?? undefined;
  } catch {
    return undefined;
  }
}

function storedIds(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
  } catch {
    return [];
  }
}

function parse(text: string): SavedGame | undefined {
  try {
    const saved = JSON.parse(text);
    const texts = [saved.title, saved.record, saved.standing, saved.origin ?? "", saved.seed ?? "", saved.player ?? ""];
    const sound = texts.every((field) => typeof field === "string") && Number.isSafeInteger(saved.updated);
    return saved.version === VERSION && sound ? saved : undefined;
  } catch {
    return undefined;
  }
}

function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join("");
}

const unstoredSlot = (id: string) => [...unstored].find((slot) => slot.id === id);

export function read(id: string): Entry | undefined {
  const waiting = unstoredSlot(id)?.waiting;
  const text = waiting?.text ?? storedText(id);
  return text === undefined ? undefined : { id, text, saved: parse(text), refusal: waiting?.refusal };
}

const unstoredIds = () => Array.from(unstored, (slot) => slot.id);

function entries(ids: string[]): Entry[] {
  const found = [...new Set(ids)].flatMap((id) => read(id) ?? []);
  return found.sort((one, other) => (other.saved?.updated ?? 0) - (one.saved?.updated ?? 0));
}

/** The latest first. */
export const list = () => entries([...unstoredIds(), ...storedIds()]);

/** The games whose moves would be lost with this tab. */
export const atRisk = () => entries(unstoredIds()).filter(({ saved }) => saved?.moved !== false);

/** A hold on a game that has just been read, or on a new one. */
export function slotFor(entry?: Entry): Slot {
  return entry ? (unstoredSlot(entry.id) ?? { id: entry.id, known: entry.text }) : { id: newId() };
}

function tryToStore(slot: Slot): void {
  const { waiting, id } = slot;
  if (!waiting) return;
  const stored = storedText(id);
  if (stored !== undefined && stored !== slot.known && stored !== waiting.text) {
    Object.assign(slot, { id: newId(), known: undefined });
    for (const watcher of watchers) watcher.forked?.(id, slot.id);
  }
  try {
    localStorage.setItem(PREFIX + slot.id, waiting.text);
    Object.assign(slot, { known: waiting.text, waiting: undefined });
    unstored.delete(slot);
  } catch (error) {
    waiting.refusal = refusalOf(error);
  }
}

/** Any change may have made room, so all that waits is tried again. */
function settle(): void {
  for (const slot of [...unstored]) tryToStore(slot);
  for (const watcher of watchers) watcher.changed?.();
}

function queue(slot: Slot, text: string): void {
  slot.waiting = { text };
  unstored.add(slot);
}

export function write(slot: Slot, saved: SavedGame): void {
  queue(slot, JSON.stringify({ version: VERSION, ...saved }));
  settle();
}

/** Deletes those that are still as they were read, and gives them. */
export function remove(wanted: Entry[]): Entry[] {
  const removed = wanted.filter(({ id, text }) => read(id)?.text === text);
  for (const entry of removed) {
    const slot = slotFor(entry);
    unstored.delete(slot);
    if (slot.known !== undefined && storedText(slot.id) === slot.known) localStorage.removeItem(PREFIX + slot.id);
  }
  settle();
  return removed;
}

/** Puts deleted games back, beside any that have been played on since. */
export function restore(deleted: Entry[]): void {
  for (const { id, text } of deleted) queue({ id: unstoredSlot(id) ? newId() : id }, text);
  settle();
}

export function watch(watcher: Watcher, until?: AbortSignal): void {
  watchers.add(watcher);
  until?.addEventListener("abort", () => watchers.delete(watcher));
}

/** Keeps this tab up to date with the others. One that was frozen in the history has missed their events. */
export function followOtherTabs(): void {
  for (const type of ["storage", "pageshow"]) addEventListener(type, settle);
}
