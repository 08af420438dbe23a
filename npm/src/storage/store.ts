import * as database from "./database.js";
import { type Entry, type Files, idBeside, type Refusal, refusalOf } from "./entry.js";
import * as journal from "./journal.js";
import type { Earlier } from "./migration.js";
import * as tab from "./tab.js";
import { includes, newId, next, type Version } from "./version.js";

export interface StoreOptions<T> {
  /** What earlier releases stored of this kind. */
  earlier?(): Earlier<T>[] | Promise<Earlier<T>[]>;
  /** Whether to ask the browser never to clear it. Some browsers put that question to the user. */
  persist?: boolean;
}

/** `new`: nothing has been written. */
export type Keeping = "new" | "saving" | "saved" | Refusal;

export interface Kept<T> extends Entry<T> {
  /** Why only this tab has it, if that is so. */
  refusal?: Refusal | undefined;
}

/** One view's hold on one thing. It writes over only what it was made from, and what it wrote itself. */
export interface Slot<T> {
  /** It changes when the id is found to hold other work. */
  readonly id: string;
  readonly keeping: Keeping;
  /** This tab reads the new value at once. The database gets it as soon as it can. */
  write(value: T, options?: { blank?: boolean; files?: Files }): void;
}

export interface Watcher {
  /** After any change, by this tab or another, and after each attempt to store one. */
  changed?(): void;
  /** This tab's line of work now has an id of its own, and the other line keeps the old one. */
  forked?(from: string, to: string): void;
}

interface Waiting<T> {
  entry: Kept<T>;
  files?: Files | undefined;
}

/** All the things of one kind that this browser keeps. Once it is open, it is read from a copy in memory. */
export class Store<T> {
  #stored = new Map<string, Entry<T>>();
  /** Writes that the database does not have yet. */
  readonly #waiting = new Map<string, Waiting<T>>();
  /** What an earlier release stored, and there was no room to move. It is read where it is. */
  readonly #unmoved = new Map<string, Earlier<T>>();
  readonly #forks: { from: string; to: string; version: Version }[] = [];
  readonly #filesMarks = new WeakMap<Files, string>();
  readonly #watchers = new Set<Watcher>();
  #opening: Promise<void> | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #isFlushQueued = false;
  #isRecovering = false;

  constructor(
    private readonly kind: string,
    private readonly options: StoreOptions<T> = {},
  ) {}

  /** It never fails: where storage is blocked, the store starts empty. */
  open(): Promise<void> {
    this.#opening ??= this.#inTurn(async () => {
      tab.join({
        kind: this.kind,
        refresh: (ids) => void this.#inTurn(() => this.#refresh(ids)),
        retry: () => this.#flushSoon(),
        prepareToLeave: () => this.#prepareToLeave(),
      });
      await this.#migrate().catch(() => {});
      await this.#recover();
    });
    return this.#opening;
  }

  read(id: string): Kept<T> | undefined {
    return this.#waiting.get(id)?.entry ?? this.#stored.get(id) ?? this.#unmoved.get(id)?.entry;
  }

  list(): Kept<T>[] {
    const ids = new Set([...this.#waiting.keys(), ...this.#stored.keys(), ...this.#unmoved.keys()]);
    return [...ids].flatMap((id) => this.read(id) ?? []);
  }

  /** The work that would be lost with this tab. */
  atRisk(): Kept<T>[] {
    return Array.from(this.#waiting.values(), ({ entry }) => entry).filter(({ refusal, blank }) => refusal && !blank);
  }

  /** The latest state of an entry, with its files. */
  async readWhole(id: string): Promise<{ entry: Kept<T>; files: Files } | undefined> {
    const [stored, storedFiles] = await this.#inTurn(() => database.readWhole(this.kind, id)).catch(() => []);
    const [waiting, unmoved] = [this.#waiting.get(id), this.#unmoved.get(id)];
    const entry = waiting?.entry ?? (stored as Entry<T> | undefined) ?? unmoved?.entry;
    if (!entry) return undefined;
    if (!entry.filesMark) return { entry, files: {} };
    const files = waiting?.files ?? (stored ? storedFiles : await unmoved?.files?.()) ?? {};
    this.#filesMarks.set(files, (waiting?.files ? entry : (stored ?? entry)).filesMark ?? newId());
    return { entry, files };
  }

  /** A hold on an entry that has been read, or on a new one with this id. */
  hold(start: Entry<T> | string = newId()): Slot<T> {
    const writer = newId();
    let { id, version }: Pick<Entry, "id" | "version"> = typeof start === "string" ? { id: start, version: [] } : start;
    const currentId = () => {
      for (const fork of this.#forks) if (fork.from === id && includes(version, fork.version)) id = fork.to;
      return id;
    };
    const keeping = (): Keeping => {
      const waiting = this.#waiting.get(currentId());
      return waiting ? (waiting.entry.refusal ?? "saving") : version.length > 0 ? "saved" : "new";
    };
    return {
      get id() {
        return currentId();
      },
      get keeping() {
        return keeping();
      },
      write: (value, { blank, files } = {}) => {
        version = next(version, writer);
        this.#enqueue({ entry: { id: currentId(), version, value, blank, filesMark: this.#markOf(files) }, files });
        this.#flushSoon();
        this.#changed();
      },
    };
  }

  /** Deletes those that are still as they were read, and gives them. */
  remove(entries: Entry<T>[]): Promise<Entry<T>[]> {
    return this.#inTurn(async () => {
      const removed = [];
      for (const entry of entries) if (await this.#remove(entry)) removed.push(entry);
      tab.retryAll();
      this.#changed();
      return removed;
    });
  }

  /** Puts back deleted entries that have no files. One that has been carried on since stays as it now is. */
  restore(deleted: Entry<T>[]): void {
    for (const entry of deleted) this.#enqueue({ entry });
    this.#flushSoon();
    this.#changed();
  }

  /** Resolves when each write so far has been stored or refused. */
  async settled(): Promise<void> {
    await this.#queue;
  }

  watch(watcher: Watcher, until?: AbortSignal): void {
    if (until?.aborted) return;
    this.#watchers.add(watcher);
    until?.addEventListener("abort", () => this.#watchers.delete(watcher));
  }

  /** One piece of work at a time, so that an older reading never replaces a newer. */
  #inTurn<R>(work: () => Promise<R>): Promise<R> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  #changed(): void {
    for (const watcher of [...this.#watchers]) watcher.changed?.();
  }

  #forked({ id, version }: Pick<Entry, "id" | "version">, to: string): void {
    if (this.#isRecovering) return;
    this.#forks.push({ from: id, to, version });
    for (const watcher of [...this.#watchers]) watcher.forked?.(id, to);
  }

  #markOf(files: Files | undefined): string | undefined {
    if (!files || Object.keys(files).length === 0) return undefined;
    if (!this.#filesMarks.has(files)) this.#filesMarks.set(files, newId());
    return this.#filesMarks.get(files);
  }

  /** The database's rule holds among waiting writes too: one replaces only what it was made from. */
  #enqueue({ entry, files }: Waiting<T>): void {
    const other = this.#waiting.get(entry.id)?.entry;
    if (other && includes(other.version, entry.version)) return;
    if (other && !other.blank && !includes(entry.version, other.version)) {
      this.#enqueue({ entry: { ...entry, id: idBeside(entry) }, files });
      this.#forked(entry, idBeside(entry));
    } else this.#waiting.set(entry.id, { entry: { ...entry, refusal: other?.refusal }, files });
  }

  /** Writes that are made during a transaction go together in the next. */
  #flushSoon(): void {
    if (this.#isFlushQueued || this.#waiting.size === 0) return;
    this.#isFlushQueued = true;
    void this.#inTurn(() => {
      this.#isFlushQueued = false;
      return this.#flush();
    });
  }

  async #flush(): Promise<void> {
    for (const id of [...this.#waiting.keys()]) {
      const waiting = this.#waiting.get(id);
      if (waiting && (await this.#store(waiting))) this.#changed();
    }
  }

  /** Gives whether there is any news. */
  async #store({ entry: { refusal, ...entry }, files }: Waiting<T>): Promise<boolean> {
    let stored: Entry<T>;
    try {
      stored = (await database.write(this.kind, entry, files)) as Entry<T>;
    } catch (error) {
      const latest = this.#waiting.get(entry.id);
      if (latest) latest.entry = { ...latest.entry, refusal: refusalOf(error) };
      if (latest && document.hidden) journal.note(this.kind, latest.entry);
      tab.retryLater();
      return refusalOf(error) !== refusal;
    }
    this.#stored.set(stored.id, stored);
    journal.strike(this.kind, stored.version);
    if (stored.id !== entry.id) await this.#refresh([entry.id]);
    const latest = this.#waiting.get(entry.id);
    if (latest && includes(latest.entry.version, entry.version)) {
      this.#waiting.delete(entry.id);
      if (latest.entry.version !== entry.version)
        this.#enqueue({ ...latest, entry: { ...latest.entry, id: stored.id } });
    }
    if (stored.id !== entry.id) this.#forked(entry, stored.id);
    tab.announce(this.kind, stored.id);
    if (this.options.persist && !entry.blank) tab.askToPersist();
    return true;
  }

  async #remove(seen: Entry<T>): Promise<boolean> {
    const { id, version } = seen;
    const [waiting, unmoved] = [this.#waiting.get(id), this.#unmoved.get(id)];
    if (waiting && !includes(version, waiting.entry.version)) return false;
    const left = (await database.remove(this.kind, seen).catch(() => this.#stored.get(id))) as Entry<T> | undefined;
    if (left) this.#stored.set(id, left);
    else this.#stored.delete(id);
    if (left && !waiting) return false;
    if (this.#waiting.get(id) === waiting) this.#waiting.delete(id);
    if (unmoved && includes(version, unmoved.entry.version)) {
      await unmoved.discard?.();
      this.#unmoved.delete(id);
    }
    journal.strike(this.kind, version);
    tab.announce(this.kind, id);
    return true;
  }

  async #refresh(ids?: string[]): Promise<void> {
    const before = this.#stored;
    try {
      const reading = ids ? Promise.all(ids.map((id) => database.read(this.kind, id))) : database.readAll(this.kind);
      const found = (await reading).flatMap((entry) => (entry ? [[entry.id, entry as Entry<T>] as const] : []));
      this.#stored = new Map([...[...before].filter(([id]) => ids && !ids.includes(id)), ...found]);
    } catch {
      // Storage is blocked. That is told when there is something to store.
      return;
    }
    const isAsBefore = ({ id, version }: Entry<T>) => includes(before.get(id)?.version ?? [], version);
    if (before.size !== this.#stored.size || ![...this.#stored.values()].every(isAsBefore)) this.#changed();
  }

  async #migrate(): Promise<void> {
    for (const earlier of (await this.options.earlier?.()) ?? []) {
      try {
        if (!(await database.isMigrated(this.kind, earlier.entry)))
          await database.write(this.kind, earlier.entry, await earlier.files?.(), true);
        await earlier.discard?.();
      } catch {
        this.#unmoved.set(earlier.entry.id, earlier);
      }
    }
  }

  /** Finishes the writes that closed pages left in the journal. Only this tab's own can move it to another id. */
  async #recover(): Promise<void> {
    this.#isRecovering = true;
    // One at a time, so that the database decides which of two notes keeps their id.
    for (const entry of journal.notes(this.kind)) {
      this.#enqueue({ entry: entry as Entry<T> });
      await this.#flush();
    }
    this.#isRecovering = false;
    await this.#refresh();
    for (const trace of journal.takeTraces(this.kind)) {
      const holders = this.list().filter(({ version }) => includes(version, trace.version));
      if (holders[0] && !holders.some(({ id }) => id === trace.id)) this.#forked(trace, holders[0].id);
    }
  }

  #prepareToLeave(): boolean {
    journal.leaveTraces(
      this.kind,
      Array.from(this.#waiting.values(), ({ entry }) => entry),
    );
    const isSafe = ({ entry }: Waiting<T>) => {
      const isNoted = journal.note(this.kind, entry);
      // Files are too large for the journal.
      const hasFiles = !entry.filesMark || entry.filesMark === this.#stored.get(entry.id)?.filesMark;
      return entry.blank || (isNoted && hasFiles && !entry.refusal);
    };
    return [...this.#waiting.values()].map(isSafe).every(Boolean);
  }
}
