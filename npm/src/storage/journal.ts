/**
 * A transaction dies with its page. So whatever is not yet in the database when the page goes is noted in a storage
 * that can be written at once, and the next page finishes the write. Each note has a key that no other tab writes.
 */
import { attempt, type Entry } from "./entry.js";
import { includes, type Version } from "./version.js";

/** Its last part is the version of the notes. */
const PREFIX = "lanista:journal:1:";

interface Notebook {
  keys(): string[];
  get(key: string): string | null | undefined;
  set(key: string, text: string): void;
  remove(key: string): void;
}

const webStorage = (storage: () => Storage): Notebook => ({
  keys: () => Object.keys(storage()),
  get: (key) => storage().getItem(key),
  set: (key, text) => storage().setItem(key, text),
  remove: (key) => storage().removeItem(key),
});

const inWindow = (): Record<string, string> =>
  window.name.startsWith(PREFIX) ? JSON.parse(window.name.slice(PREFIX.length)) : {};

function putInWindow(notes: Record<string, string | undefined>): void {
  const text = JSON.stringify(notes);
  window.name = text === "{}" ? "" : PREFIX + text;
}

const windowName: Notebook = {
  keys: () => Object.keys(inWindow()),
  get: (key) => inWindow()[key],
  set: (key, text) => putInWindow({ ...inWindow(), [key]: text }),
  remove: (key) => putInWindow({ ...inWindow(), [key]: undefined }),
};

/** The most lasting first. */
const notebooks = new Set([webStorage(() => localStorage), webStorage(() => sessionStorage)]);

/** A sandboxed frame has no storage at all, but its name outlives a reload. Only a page that is all ours may use it. */
export function useWindowName(): void {
  notebooks.add(windowName);
}

function keysOf(kind: string): [Notebook, string][] {
  return [...notebooks].flatMap((notebook) =>
    (attempt(notebook.keys) ?? [])
      .filter((key) => key.startsWith(`${PREFIX}${kind}:`))
      .map((key): [Notebook, string] => [notebook, key]),
  );
}

const keyOf = (kind: string, version: Version) => `${PREFIX}${kind}:${version[0]?.join(":")}`;

/** Drops the notes of `version` and of all that it was made from. */
export function strike(kind: string, version: Version, spared?: string): void {
  for (const [notebook, key] of keysOf(kind)) {
    const [writer = "", writes] = key.split(":").slice(-2);
    if (key !== spared && includes(version, [[writer, Number(writes)]])) attempt(() => notebook.remove(key));
  }
}

function refusingBytes(_name: string, value: unknown): unknown {
  if (ArrayBuffer.isView(value)) throw new TypeError("bytes would not come back from JSON as they were");
  return value;
}

/** Gives whether it could be noted. */
export function note(kind: string, entry: Entry): boolean {
  const [key, text] = [keyOf(kind, entry.version), attempt(() => JSON.stringify(entry, refusingBytes))];
  if (text === undefined) return false;
  const takes = (notebook: Notebook) =>
    attempt(() => {
      notebook.set(key, text);
      return true;
    });
  const isNoted = [...notebooks].some(takes);
  if (isNoted) strike(kind, entry.version, key);
  return isNoted;
}

export function notes(kind: string): Entry[] {
  return keysOf(kind).flatMap(([notebook, key]) => {
    const entry: Entry | undefined = attempt(() => JSON.parse(notebook.get(key) ?? ""));
    return typeof entry?.id === "string" && attempt(() => keyOf(kind, entry.version)) === key ? [entry] : [];
  });
}

type Trace = Pick<Entry, "id" | "version">;

const tracesKey = (kind: string) => `lanista:traces:1:${kind}`;

/** Any tab may finish a noted write. These are what this tab needs, after a reload, to find where its own went. */
export function leaveTraces(kind: string, entries: Entry[]): void {
  const text = JSON.stringify(entries.map(({ id, version }) => ({ id, version })));
  attempt(() => sessionStorage.setItem(tracesKey(kind), text));
}

export function takeTraces(kind: string): Trace[] {
  const traces: Trace[] | undefined = attempt(() => JSON.parse(sessionStorage.getItem(tracesKey(kind)) ?? ""));
  attempt(() => sessionStorage.removeItem(tracesKey(kind)));
  return traces ?? [];
}
