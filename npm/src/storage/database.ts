/** IndexedDB, where reading, comparing and writing are one transaction across all tabs. */
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { type Entry, type Files, idBeside } from "./entry.js";
import { includes, writerOf } from "./version.js";

type Key = [kind: string, id: string];

interface Schema extends DBSchema {
  entries: { key: Key; value: Entry };
  files: { key: Key; value: Files };
  /** What has been copied from an earlier release's storage, so that it stays deleted once it is deleted here. */
  migrated: { key: [...Key, stamp: string]; value: true };
}

const STORES = ["entries", "files", "migrated"] as const;

let opening: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = () => {
    opening = undefined;
  };
  opening ??= openDB<Schema>("lanista", 1, {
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

/** An array sorts after every string. */
const allOf = (kind: string) => IDBKeyRange.bound([kind], [kind, []]);

export const readAll = async (kind: string) => (await database()).getAll("entries", allOf(kind));

export const read = async (kind: string, id: string) => (await database()).get("entries", [kind, id]);

/** An entry with its files, as they were at one moment. */
export async function readWhole(kind: string, id: string): Promise<[Entry | undefined, Files | undefined]> {
  const transaction = (await database()).transaction(STORES);
  const key: Key = [kind, id];
  return Promise.all([transaction.objectStore("entries").get(key), transaction.objectStore("files").get(key)]);
}

export async function isMigrated(kind: string, { id, version }: Entry): Promise<boolean> {
  return (await (await database()).get("migrated", [kind, id, writerOf(version)])) === true;
}

/**
 * Stores `entry` over what it was made from. If its id holds anything else, it goes beside that. Gives what is then
 * stored for it, which may be a later state. With `files` left out, it keeps those that its id has.
 */
export async function write(kind: string, entry: Entry, files?: Files, isMigration = false): Promise<Entry> {
  const transaction = (await database()).transaction(STORES, "readwrite");
  const [entries, allFiles] = [transaction.objectStore("entries"), transaction.objectStore("files")];

  async function put(): Promise<Entry> {
    if (isMigration) await transaction.objectStore("migrated").put(true, [kind, entry.id, writerOf(entry.version)]);
    const original = await entries.get([kind, entry.id]);
    const filesMark = entry.filesMark && (files ? entry.filesMark : original?.filesMark);
    let [placed, stored] = [{ ...entry, filesMark }, original];
    while (stored) {
      if (includes(stored.version, entry.version)) return stored;
      if (stored.blank || includes(entry.version, stored.version)) break;
      placed = { ...placed, id: idBeside(placed) };
      stored = await entries.get([kind, placed.id]);
    }
    const key: Key = [kind, placed.id];
    if (filesMark !== stored?.filesMark) {
      const wanted = filesMark && (files ?? (await allFiles.get([kind, entry.id])));
      await (wanted ? allFiles.put(wanted, key) : allFiles.delete(key));
    }
    await entries.put(placed, key);
    return placed;
  }

  const putting = put();
  // A `put` that throws at once does not undo those before it.
  putting.catch(() => transaction.abort()).catch(() => {});
  const [written] = await Promise.all([putting, transaction.done]);
  return written;
}

/** Deletes what is stored under the id of `seen`, unless it has work that `seen` lacks. Gives what is left there. */
export async function remove(kind: string, seen: Entry): Promise<Entry | undefined> {
  const transaction = (await database()).transaction(STORES, "readwrite");
  const key: Key = [kind, seen.id];
  const stored = await transaction.objectStore("entries").get(key);
  if (stored && !includes(seen.version, stored.version)) return stored;
  const deletions = (["entries", "files"] as const).map((store) => transaction.objectStore(store).delete(key));
  await Promise.all([...deletions, transaction.done]);
  return undefined;
}
