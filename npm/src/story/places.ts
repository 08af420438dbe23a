// Readers' places as the browser stores them. It needs neither the engine nor inkjs, so a page can look cheaply.
import { attempt, type Entry } from "../storage/entry.js";
import { inLocalStorage } from "../storage/migration.js";
import { type Slot, Store } from "../storage/store.js";

const VERSION = 1;

export interface Place {
  /** The text of a save file. */
  save: string;
  headings: string[];
  /** Whether the reader has chosen or played anything, and so has something to lose. */
  moved: boolean;
  over: boolean;
}

/** An entry, as it was when it was read. */
export interface Stored extends Entry<string> {
  /** Milliseconds since 1970. */
  time: number;
  /** The path of the page that stored it. */
  address?: unknown;
  title?: unknown;
  /** Or why it cannot be read. */
  place: Place | string;
}

export const places = new Store<string>("place", {
  // The originals stay, since a story that was published with an earlier release still looks for them.
  earlier: () => inLocalStorage("lanista-story:").map(({ entry }) => ({ entry: withBlank(entry) })),
  persist: true,
});

/** The start of the ids of all the stories with one name. */
export const familyOf = (name: string) => `${encodeURIComponent(name)}:`;

export function writePlace(slot: Slot<string>, title: string | undefined, place: Place): void {
  const text = JSON.stringify({ version: VERSION, time: Date.now(), address: location.pathname, title, ...place });
  slot.write(text, { blank: !place.moved });
}

/** The first release did not note these, but its save shows them. */
function progressIn(save: string): Pick<Place, "moved" | "over"> {
  const { ink, game, host } = JSON.parse(save);
  const { turnIdx, flows, currentFlowName } = JSON.parse(ink);
  const over = !game && flows[currentFlowName].currentChoices.length === 0;
  // A story may open with a game, which takes no turn of ink's, but draws its seed.
  return { moved: turnIdx >= 0 || over || host.ledger.drawn > 0, over };
}

function parsed(entry: Entry<string>): Stored {
  const { version, time, address, title, save, headings, moved, over } = attempt(() => JSON.parse(entry.value)) ?? {};
  const stored = { ...entry, address, title, time: Number(time) || 0 };
  if (version !== VERSION || typeof save !== "string" || !Array.isArray(headings)) {
    return {
      ...stored,
      place: Number(version) > VERSION ? "it comes from a later release of Lanista" : "it is damaged",
    };
  }
  const progress = typeof moved === "boolean" ? { moved, over: !!over } : attempt(() => progressIn(save));
  return { ...stored, place: { save, headings, moved: true, over: false, ...progress } };
}

/** What cannot be read may hold anything. */
function withBlank(entry: Entry<string>): Entry<string> {
  const { place } = parsed(entry);
  return { ...entry, blank: typeof place !== "string" && !place.moved };
}

/** The places whose ids are `wanted`, the latest first. */
export const placesWhere = (wanted: (id: string) => boolean): Stored[] =>
  places
    .list()
    .filter(({ id }) => wanted(id))
    .map(parsed)
    .sort((one, other) => other.time - one.time);

/** The save file in a place, and its story's title. */
export function saveIn(entry: Entry<string>): { title: string; save: string } {
  const { title, place } = parsed(entry);
  return { title: String(title ?? "a story"), save: typeof place === "string" ? entry.value : place.save };
}

/** When the reader last moved in the story of this title, if it is under way. */
export function lastRead(title: string): number | undefined {
  const latest = placesWhere(() => true).find(
    (stored) => stored.title === title || stored.id.startsWith(familyOf(title)),
  );
  return typeof latest?.place === "object" && latest.place.moved && !latest.place.over ? latest.time : undefined;
}
