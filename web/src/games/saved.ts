/** How a game is written to the browser's storage, and read from it. */
import { inLocalStorage, type Kept, type Slot, Store } from "lanista/internal";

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
  /** The name in its record. Before records had one, it was only here. */
  player?: string | undefined;
  /** Whether it came in a file or a link. It may be another person's, so it is reviewed and never changed. */
  received?: boolean | undefined;
}

export interface SavedGame extends Card {
  /** The text of its record file. */
  record: string;
  /** Where it stands, in a few words. */
  standing: string;
  moved: boolean;
  finished: boolean;
  /** Whether it was played on from a review. */
  retry?: boolean | undefined;
  /** Milliseconds since 1970. */
  updated: number;
}

export interface Listed extends Kept<string> {
  /** Left out if the text is damaged, or from a later release. */
  saved?: SavedGame | undefined;
}

export const games = new Store<string>("game", { earlier: () => inLocalStorage("lanista:game:") });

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

const listed = (entry: Kept<string>): Listed => ({ ...entry, saved: parse(entry.value) });

export function readGame(id: string): Listed | undefined {
  const entry = games.read(id);
  return entry && listed(entry);
}

/** The latest first. */
export const allGames = () =>
  games
    .list()
    .map(listed)
    .sort((one, other) => (other.saved?.updated ?? 0) - (one.saved?.updated ?? 0));

/** Those that were played here. */
export const ownGames = () => allGames().filter(({ saved }) => !saved?.received);

export function writeGame(slot: Slot<string>, saved: SavedGame): void {
  slot.write(JSON.stringify({ version: VERSION, ...saved }), { blank: !saved.moved && !saved.received });
}
