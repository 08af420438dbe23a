import type { Book } from "./book.js";
import { ifidOf, isSameStory } from "./identity.js";
import {
  attempt,
  familyOf,
  isUntouched,
  keysFrom,
  type Place,
  parsed,
  type Stored,
  storedAt,
  textAt,
  written,
} from "./places.js";

/** An author who tries edit after edit must not fill the browser's storage. Earlier editions may have this much. */
const ROOM_FOR_EDITIONS = 1 << 20;

/** `"beside"`: another tab has stored a place since this one looked, so both are kept. */
export type Keeping = "kept" | "beside" | "refused";

/** FNV-1a. It only has to tell two texts apart. */
function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

/**
 * Where a story's places are kept. Each edition has its own, since every game on itch.io shares one storage, as does
 * every file on a disk. A place is replaced or removed only if it is as this shelf last saw it.
 */
export class Shelf {
  readonly #families: string[];
  /** The key of this edition's first place in each family. Its further places add to that. */
  readonly #editions: string[];
  readonly #first: string;
  #key: string;
  /** What `#key` held when it was last read or written here. */
  #seen: string | undefined;
  #hasAskedToLast = false;

  /** A story that has the window to itself can fall back on the window's name, which outlives a reload. */
  constructor(
    private readonly book: Book,
    name: string | undefined,
    private readonly ownsWindow: boolean,
  ) {
    const edition = fingerprint([book.ink, book.roster, book.rules].join("\0"));
    const ifid = name === undefined ? ifidOf(book.ink) : undefined;
    const named = familyOf(name ?? book.title ?? edition);
    const family = ifid ? familyOf(`ifid ${ifid}`) : named;
    this.#families = [family, named];
    this.#editions = this.#families.map((family) => family + edition);
    this.#key = this.#first = family + edition;
  }

  /** Where this tab was in this edition, or else the latest place in it. `isSafe` is whether the storage has it. */
  own(): { stored: Stored; isSafe: boolean } | undefined {
    const held = this.#inWindow();
    if (held) return { stored: held, isSafe: false };
    const all = storedAt(this.#ownKeys());
    const pinned = attempt(() => sessionStorage.getItem(this.#first));
    const stored = all.find(({ key }) => key === pinned) ?? all[0];
    if (stored) this.take(stored);
    return stored && { stored, isSafe: true };
  }

  /** Goes on from `stored`, and so keeps the reader's place there. */
  take({ key, text }: Pick<Stored, "key" | "text">): void {
    [this.#key, this.#seen] = [key, text];
    attempt(() => sessionStorage.setItem(this.#first, key));
    if (this.ownsWindow && this.#editions.some((first) => window.name.startsWith(first))) window.name = "";
  }

  /** This edition's other places, the latest first. */
  others(): Stored[] {
    return storedAt(this.#ownKeys().filter((key) => key !== this.#key));
  }

  hasOthers(): boolean {
    return this.#ownKeys().some((key) => key !== this.#key);
  }

  /** The latest place worth going on from in another edition of this story. */
  earlier(): Stored | undefined {
    return this.#otherEditions().find((stored) => !isUntouched(stored) && this.#isOfThisStory(stored));
  }

  /** Leaves what is stored as it is, unless there is nothing in it to lose. Returns whether there was. */
  setAside(): boolean {
    const [stored] = storedAt([this.#key]);
    if (!stored || isUntouched(stored)) return false;
    const mark = Array.from(crypto.getRandomValues(new Uint32Array(1)), (word) => word.toString(36));
    [this.#key, this.#seen] = [`${this.#first}:${mark}`, undefined];
    return true;
  }

  keep(place: Place): Keeping {
    const isBeside = textAt(this.#key) !== this.#seen && this.setAside();
    if (this.#seen === undefined) this.#makeRoom();
    const text = written(place);
    try {
      localStorage.setItem(this.#key, text);
    } catch {
      if (this.ownsWindow) window.name = `${this.#key} ${fingerprint(this.#seen ?? "")}${text}`;
      return "refused";
    }
    this.take({ key: this.#key, text });
    if (place.moved) this.#askToLast();
    return isBeside ? "beside" : "kept";
  }

  /** Returns `false`, and leaves it, if it has changed since it was read. */
  forget({ key, text }: Stored): boolean {
    if ((textAt(key) ?? text) !== text) return false;
    attempt(() => localStorage.removeItem(key));
    return true;
  }

  /** The place that storage refused. The name has its key, a mark of what the key then held, and its text. */
  #inWindow(): Stored | undefined {
    const [, key = "", mark, text = ""] = (this.ownsWindow && /^([^ {]+)(?: (\w+))?(\{.*)$/s.exec(window.name)) || [];
    if (!this.#isOwn(key)) return undefined;
    const seen = textAt(key);
    [this.#key, this.#seen] = [key, fingerprint(seen ?? "") === mark ? seen : undefined];
    return parsed(key, text);
  }

  #isOwn(key: string): boolean {
    return this.#editions.some((first) => key === first || key.startsWith(`${first}:`));
  }

  #ownKeys(): string[] {
    return keysFrom(this.#editions).filter((key) => this.#isOwn(key));
  }

  #otherEditions(): Stored[] {
    return storedAt(keysFrom(this.#families).filter((key) => !this.#isOwn(key)));
  }

  #isOfThisStory({ place }: Stored): boolean {
    return typeof place === "object" && !!attempt(() => isSameStory(JSON.parse(place.save).source, this.book.ink));
  }

  /** Only this page's own leavings go, and never its latest two places in earlier editions. */
  #makeRoom(): void {
    let [room, editions] = [ROOM_FOR_EDITIONS, 0];
    for (const stored of this.#otherEditions().filter(({ address }) => address === location.pathname)) {
      if (isUntouched(stored)) this.forget(stored);
      else if (this.#isOfThisStory(stored)) {
        room -= stored.text.length;
        if (++editions > 2 && room < 0) this.forget(stored);
      }
    }
  }

  /** Without this, a browser may clear the storage of a site that has not been visited for some days. */
  #askToLast(): void {
    if (!this.#hasAskedToLast) attempt(() => navigator.storage.persist().catch(() => false));
    this.#hasAskedToLast = true;
  }
}
