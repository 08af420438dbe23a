/** Each game has a key of its own, so that writing one can never damage another. */
const PREFIX = "lanista:game:";
const VERSION = 1;

/** What is known of a game besides its record. */
export interface Card {
  title: string;
  /** The address that started it, which also resumes it. */
  origin?: string | undefined;
  /** The seed that its link fixed. */
  seed?: string | undefined;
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
}

/** What storage refused. It lasts until the tab is closed. */
const unstored = new Map<string, string>();

function textOf(id: string): string | undefined {
  try {
    return unstored.get(id) ?? localStorage.getItem(PREFIX + id) ?? undefined;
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
    const texts = [saved.title, saved.record, saved.standing, saved.origin ?? "", saved.seed ?? ""];
    const sound = texts.every((field) => typeof field === "string") && Number.isSafeInteger(saved.updated);
    return saved.version === VERSION && sound ? saved : undefined;
  } catch {
    return undefined;
  }
}

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join("");
}

export function read(id: string): Entry | undefined {
  const text = textOf(id);
  return text === undefined ? undefined : { id, text, saved: parse(text) };
}

/** The latest first. */
export function list(): Entry[] {
  const entries = [...new Set([...unstored.keys(), ...storedIds()])].flatMap((id) => read(id) ?? []);
  return entries.sort((one, other) => (other.saved?.updated ?? 0) - (one.saved?.updated ?? 0));
}

export function write(id: string, saved: SavedGame): ReturnType<typeof restore> {
  return restore(id, JSON.stringify({ version: VERSION, ...saved }));
}

export function restore(id: string, text: string): "stored" | "full" | "blocked" {
  try {
    localStorage.setItem(PREFIX + id, text);
    unstored.delete(id);
    return "stored";
  } catch (error) {
    unstored.set(id, text);
    return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
  }
}

export function remove(id: string): void {
  unstored.delete(id);
  if (storedIds().includes(id)) localStorage.removeItem(PREFIX + id);
  // That may have made room.
  for (const [waiting, text] of [...unstored]) restore(waiting, text);
}

/** Has the browser ask before a tab is closed on moves that storage refused. */
export function guardUnstored(): void {
  addEventListener("beforeunload", (event) => {
    if ([...unstored.values()].some((text) => parse(text)?.moved)) event.preventDefault();
  });
}
