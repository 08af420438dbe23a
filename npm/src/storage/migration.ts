/** Where releases 0.1.0 and 0.2.0 kept things. Their values are taken over as they are, even if they are damaged. */
import { openDB } from "idb";
import { attempt, type Entry, type Files } from "./entry.js";
import { fingerprint } from "./version.js";

export interface Earlier<T = unknown> {
  entry: Entry<T>;
  files?(): Promise<Files | undefined>;
  /** Frees its room, unless it has changed since it was read. */
  discard?(): void | Promise<void>;
}

/** The same stored value always gets the same version, whichever tab finds it. */
const versionOf = (id: string, stamp: string) => [[`old${fingerprint(id)}${fingerprint(stamp)}`, 1] as const];

/** Each text in local storage whose key has this start. Its id is the rest of the key. */
export function inLocalStorage(start: string): Earlier<string>[] {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(start))) ?? [];
  return keys.flatMap((key) => {
    const [id, value] = [key.slice(start.length), localStorage.getItem(key)];
    if (value === null) return [];
    const discard = () => {
      if (localStorage.getItem(key) === value) localStorage.removeItem(key);
    };
    return { entry: { id, value, version: versionOf(key, value) }, discard };
  });
}

/** The projects in the workshop's own database. */
export async function inWorkshopDatabase(): Promise<Earlier[]> {
  const NAME = "lanista-workshop";
  // To open a database that is not there would make it.
  if (!(await indexedDB.databases()).some(({ name }) => name === NAME)) return [];
  const database = await openDB(NAME, undefined, { blocking: () => database.close() });
  if (!database.objectStoreNames.contains("projects")) return [];
  const { store } = database.transaction("projects");
  const [ids, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
  return ids.map((key, index) => {
    const [id, value] = [String(key), values[index]];
    const discard = async () => {
      const transaction = database.transaction(["projects", "assets"], "readwrite");
      const isSame = (await transaction.objectStore("projects").get(key))?.revision === value?.revision;
      const names = isSame ? ["projects", "assets"] : [];
      await Promise.all([...names.map((name) => transaction.objectStore(name).delete(key)), transaction.done]);
    };
    const entry = { id, value, version: versionOf(id, String(value?.revision)), filesMark: `old${value?.revision}` };
    return { entry, files: () => database.get("assets", key), discard };
  });
}
