import { LanistaError } from "../index.js";
import type { Book } from "./book.js";

const VERSION = 1;
/** An author who tries edit after edit must not fill the browser's storage. */
const MOST_EDITIONS = 3;

/** A reader's place, as the browser keeps it. */
export interface Place {
  save: string;
  headings: string[];
}

/** FNV-1a. It only has to tell two editions apart. */
function fingerprint(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** Even naming `localStorage` throws where it is blocked. */
function attempt<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function placeIn(stored: string): Place {
  const { version, save, headings } = attemptParse(stored);
  if (version === VERSION && typeof save === "string" && Array.isArray(headings)) return { save, headings };
  const message = Number(version) > VERSION ? "it comes from a later release of Lanista" : "it is damaged";
  throw new LanistaError({ kind: "record", message });
}

function attemptParse(stored: string | null): Record<string, unknown> {
  try {
    return JSON.parse(stored ?? "") ?? {};
  } catch {
    return {};
  }
}

/**
 * Where a story's place is kept. Each edition has its own, since every game on itch.io shares one storage, as does
 * every file on a disk: another story of the same title must not overwrite this one's.
 */
export class Shelf {
  readonly #family: string;
  readonly #key: string;

  /** A story that has the window to itself can fall back on the window's name, which outlives a reload. */
  constructor(
    book: Book,
    name: string | undefined,
    private readonly ownsWindow: boolean,
  ) {
    const edition = fingerprint([book.ink, book.roster, book.rules].join("\0"));
    this.#family = `lanista-story:${encodeURIComponent(name ?? edition)}:`;
    this.#key = this.#family + edition;
  }

  /** What is stored for this edition. */
  own(): string | undefined {
    if (this.ownsWindow && window.name.startsWith(this.#key)) return window.name.slice(this.#key.length);
    return attempt((storage) => storage.getItem(this.#key)) ?? undefined;
  }

  /** What was last stored for another edition. */
  earlier(): string | undefined {
    return attempt((storage) => storage.getItem(this.#others(storage)[0] ?? "")) ?? undefined;
  }

  /** Whether the place will outlast this window. */
  keep(place: Place): boolean {
    const stored = JSON.stringify({ version: VERSION, time: Date.now(), ...place });
    const kept = attempt((storage) => {
      const isNew = storage.getItem(this.#key) === null;
      if (isNew) for (const key of this.#others(storage).slice(MOST_EDITIONS - 1)) storage.removeItem(key);
      storage.setItem(this.#key, stored);
      return true;
    });
    if (this.ownsWindow && (!kept || window.name.startsWith(this.#key))) window.name = kept ? "" : this.#key + stored;
    return kept ?? false;
  }

  /** The latest first. */
  #others(storage: Storage): string[] {
    const time = (key: string) => Number(attemptParse(storage.getItem(key)).time) || 0;
    const keys = Object.keys(storage).filter((key) => key.startsWith(this.#family) && key !== this.#key);
    return keys.sort((one, other) => time(other) - time(one));
  }
}
