import { attempt } from "../storage/entry.js";
import { useWindowName } from "../storage/journal.js";
import type { Keeping, Slot } from "../storage/store.js";
import { fingerprint, newId } from "../storage/version.js";
import type { Book } from "./book.js";
import { ifidOf, isSameStory } from "./identity.js";
import { familyOf, type Place, places, placesWhere, type Stored, writePlace } from "./places.js";

/** An author who tries edit after edit must not fill the browser's storage. Earlier editions may have this much. */
const ROOM_FOR_EDITIONS = 1 << 20;

/**
 * Which of the browser's places belong to a story. Each edition has its own, since every game on itch.io shares one
 * storage, as does every file on a disk.
 */
export class Shelf {
  readonly #families: string[];
  /** The id of this edition's first place in each family. Its further places add to that. */
  readonly #editions: string[];
  readonly #first: string;
  #slot: Slot<string>;

  /** `name` is the one that the embedding page gave, if it gave one. */
  constructor(
    private readonly book: Book,
    private readonly name: string | undefined,
  ) {
    const edition = fingerprint([book.ink, book.roster, book.rules].join("\0"));
    const ifid = name === undefined ? ifidOf(book.ink) : undefined;
    const named = familyOf(name ?? book.title ?? edition);
    const family = ifid ? familyOf(`ifid ${ifid}`) : named;
    this.#families = [family, named];
    this.#editions = this.#families.map((family) => family + edition);
    this.#first = family + edition;
    this.#slot = places.hold(this.#first);
  }

  /** Reads the browser's places. Await it before anything else. */
  static open(ownsWindow: boolean): Promise<void> {
    if (ownsWindow) useWindowName();
    return places.open();
  }

  /** How the place that the reader is in stands with the browser. */
  get keeping(): Keeping {
    return this.#slot.keeping;
  }

  /** Whether the reader's place is the one with this id. */
  isAt(id: string): boolean {
    return this.#slot.id === id;
  }

  /** Where this tab was in this edition, or else the latest place in it. */
  own(): Stored | undefined {
    const all = placesWhere((id) => this.#isOwn(id));
    const pinned = attempt(() => sessionStorage.getItem(pinOf(this.#first)));
    const stored = all.find(({ id }) => id === pinned) ?? all[0];
    if (stored) this.take(stored);
    return stored;
  }

  /** Goes on from `stored`, and so keeps the reader's place there. */
  take(stored: Stored): void {
    this.#slot = places.hold(stored);
    this.#pin();
  }

  /** This edition's other places, the latest first. */
  others(): Stored[] {
    return placesWhere((id) => this.#isOwn(id) && !this.isAt(id));
  }

  hasOthers(): boolean {
    return places.list().some(({ id }) => this.#isOwn(id) && !this.isAt(id));
  }

  /** The latest place worth going on from in another edition of this story, whose title may have been another. */
  earlier(): Stored | undefined {
    const isWorthy = (stored: Stored) => !stored.blank && this.#isOfThisStory(stored);
    const elsewhere = () => placesWhere((id) => this.name === undefined && !this.#isKin(id));
    return this.#otherEditions().find(isWorthy) ?? elsewhere().find(isWorthy);
  }

  /** Leaves what is stored as it is, unless there is nothing in it to lose. Returns whether there was. */
  setAside(): boolean {
    const stored = places.read(this.#slot.id);
    if (!stored || stored.blank) return false;
    this.#slot = places.hold(`${this.#first}:${newId()}`);
    return true;
  }

  keep(place: Place): void {
    if (this.keeping === "new") this.#makeRoom();
    writePlace(this.#slot, this.book.title, place);
    this.#pin();
  }

  /** Gives `false` if any has changed since it was read. Those are left. */
  async forget(unwanted: Stored[]): Promise<boolean> {
    return (await places.remove(unwanted)).length === unwanted.length;
  }

  #pin(): void {
    attempt(() => sessionStorage.setItem(pinOf(this.#first), this.#slot.id));
  }

  #isOwn(id: string): boolean {
    return this.#editions.some((first) => id === first || id.startsWith(`${first}:`));
  }

  #isKin(id: string): boolean {
    return this.#families.some((family) => id.startsWith(family));
  }

  #otherEditions(): Stored[] {
    return placesWhere((id) => this.#isKin(id) && !this.#isOwn(id));
  }

  #isOfThisStory({ place }: Stored): boolean {
    return typeof place === "object" && !!attempt(() => isSameStory(JSON.parse(place.save).source, this.book.ink));
  }

  /** Only this page's own leavings go, and never its latest two places in earlier editions. */
  #makeRoom(): void {
    let [room, editions] = [ROOM_FOR_EDITIONS, 0];
    const isSpare = (stored: Stored) => {
      if (stored.blank) return true;
      if (!this.#isOfThisStory(stored)) return false;
      room -= stored.value.length;
      return ++editions > 2 && room < 0;
    };
    void this.forget(this.#otherEditions().filter((stored) => stored.address === location.pathname && isSpare(stored)));
  }
}

/** Under this key a tab notes which of an edition's places it is in, so that a reload finds that one. */
const pinOf = (id: string) => `lanista-story:${id.split(":", 2).join(":")}`;

places.watch({
  forked(from, to) {
    attempt(() => sessionStorage.getItem(pinOf(from)) === from && sessionStorage.setItem(pinOf(from), to));
  },
});
