// Readers' places as the browser stores them. It needs neither the engine nor inkjs, so a page can look cheaply.

const VERSION = 1;

export interface Place {
  /** The text of a save file. */
  save: string;
  headings: string[];
  /** Whether the reader has chosen or played anything, and so has something to lose. */
  moved: boolean;
  over: boolean;
}

/** What was under a key when it was read. */
export interface Stored {
  key: string;
  text: string;
  /** Milliseconds since 1970. */
  time: number;
  /** The path of the page that stored it. */
  address?: unknown;
  /** Or why it cannot be read. */
  place: Place | string;
}

/** Even naming a storage throws where it is blocked. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** The start of the keys of all the stories with one name. */
export const familyOf = (name: string) => `lanista-story:${encodeURIComponent(name)}:`;

export const keysFrom = (starts: string[]): string[] =>
  attempt(() => Object.keys(localStorage).filter((key) => starts.some((start) => key.startsWith(start)))) ?? [];

export const textAt = (key: string) => attempt(() => localStorage.getItem(key)) ?? undefined;

export const written = (place: Place) =>
  JSON.stringify({ version: VERSION, time: Date.now(), address: location.pathname, ...place });

/** The first release did not note these, but its save shows them. */
function progressIn(save: string): Pick<Place, "moved" | "over"> {
  const { ink, game, host } = JSON.parse(save);
  const { turnIdx, flows, currentFlowName } = JSON.parse(ink);
  const over = !game && flows[currentFlowName].currentChoices.length === 0;
  // A story may open with a game, which takes no turn of ink's, but draws its seed.
  return { moved: turnIdx >= 0 || over || host.ledger.drawn > 0, over };
}

export function parsed(key: string, text: string): Stored {
  const { version, time, address, save, headings, moved, over } = attempt(() => JSON.parse(text)) ?? {};
  const stored = { key, text, address, time: Number(time) || 0 };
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
export const isUntouched = ({ place }: Stored) => typeof place !== "string" && !place.moved;

/** The latest first. */
export function storedAt(keys: string[]): Stored[] {
  const stored = keys.flatMap((key) => {
    const text = textAt(key);
    return text === undefined ? [] : parsed(key, text);
  });
  return stored.sort((one, other) => other.time - one.time);
}

/** When the reader last moved in the story of this title, if it is under way. */
export function lastRead(title: string): number | undefined {
  const [latest] = storedAt(keysFrom([familyOf(title)]));
  return typeof latest?.place === "object" && latest.place.moved && !latest.place.over ? latest.time : undefined;
}
