/**
 * Projects in IndexedDB, under the rule of saved games: a tab writes over or deletes only what it last read.
 */
import { type IDBPDatabase, openDB } from "idb";
import { type Assets, asWriting, type Project, type Writing } from "./project.ts";

const VERSION = 1;
/** Both are keyed by the project's id. Pictures and sounds are apart, so that a keystroke does not write them again. */
const STORES = ["projects", "assets"];

/** One state of one stored project. Every write has a new `revision`. */
export interface Mark {
  id: string;
  revision: string | undefined;
}

export interface Listed extends Mark {
  /** Milliseconds since 1970. */
  updated: number;
  /** Left out if it is damaged, or from a later release. */
  writing: Writing | undefined;
}

let opening: Promise<IDBPDatabase> | undefined;

function database(): Promise<IDBPDatabase> {
  const forget = () => {
    opening = undefined;
  };
  opening ??= openDB("lanista-workshop", 1, {
    upgrade(empty) {
      for (const store of STORES) empty.createObjectStore(store);
    },
    blocking() {
      void opening?.then((open) => open.close());
      forget();
    },
    terminated: forget,
  });
  opening.catch(forget);
  return opening;
}

export const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join("");

function listed(id: string, stored: unknown): Listed {
  const { version, revision, updated } = Object(stored);
  return { id, revision, updated: Number(updated) || 0, writing: version === VERSION ? asWriting(stored) : undefined };
}

/** The latest first. */
export async function list(): Promise<Listed[]> {
  const { store } = (await database()).transaction("projects");
  const [ids, stored] = await Promise.all([store.getAllKeys(), store.getAll()]);
  return ids.map((id, index) => listed(String(id), stored[index])).sort((one, other) => other.updated - one.updated);
}

export async function read(id: string): Promise<{ mark: Mark; project: Project } | undefined> {
  const transaction = (await database()).transaction(STORES);
  const [stored, assets] = await Promise.all(STORES.map((store) => transaction.objectStore(store).get(id)));
  const { revision, writing } = listed(id, stored);
  return writing && { mark: { id, revision }, project: { ...writing, assets: assets ?? {} } };
}

/**
 * Stores `project` over what `known` marks or, if another tab has written there since, under a new id.
 * `knownAssets` are those that were stored with `known`.
 */
export async function write(project: Project, known: Mark, knownAssets: Assets | undefined): Promise<Mark> {
  const transaction = (await database()).transaction(STORES, "readwrite");
  const put = async () => {
    const stored = await transaction.objectStore("projects").get(known.id);
    const isOurs = stored === undefined || listed(known.id, stored).revision === known.revision;
    const [id, revision] = [isOurs ? known.id : newId(), newId()];
    const { assets, ...writing } = project;
    const record = { version: VERSION, revision, updated: Date.now(), ...writing };
    const hasAssets = stored !== undefined && isOurs && assets === knownAssets;
    // These first: if they are refused, the text must not be stored without them.
    if (!hasAssets) await transaction.objectStore("assets").put(assets, id);
    await transaction.objectStore("projects").put(record, id);
    return { id, revision };
  };
  const [mark] = await Promise.all([put(), transaction.done]);
  return mark;
}

/** Gives `false`, and leaves the project, if it has changed since it was read. */
export async function remove({ id, revision }: Mark): Promise<boolean> {
  const transaction = (await database()).transaction(STORES, "readwrite");
  const stored = await transaction.objectStore("projects").get(id);
  if (stored !== undefined && listed(id, stored).revision !== revision) return false;
  await Promise.all([...STORES.map((store) => transaction.objectStore(store).delete(id)), transaction.done]);
  return true;
}
