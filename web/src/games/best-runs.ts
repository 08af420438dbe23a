/**
 * The best runs of The Games. Each run is stored as a list of its own, so that no tab ever writes over another's, and
 * the lists are put together when they are read. Their text is the engine's, and has its own version.
 */
import { type BestRuns, Game, LanistaError } from "lanista";
import { type Entry, inLocalStorage, Store } from "lanista/internal";

export const runs = new Store<string>("runs", { earlier: () => inLocalStorage("lanista:best-runs") });

export interface Standings extends BestRuns {
  /** The text of a stored list that is damaged, or from a later release. It is left as it is. */
  unread?: string | undefined;
}

/** `undefined` if the engine cannot read the list. */
function scoresIn({ value }: Entry<string>): unknown[] | undefined {
  try {
    return JSON.parse(Game.bestRuns(value).text).runs;
  } catch (error) {
    if (error instanceof LanistaError) return undefined;
    throw error;
  }
}

/** The engine ranks what it reads, and keeps the ten best. Ids begin with the time, so the earlier of two equals wins. */
function merged(): string {
  const entries = runs.list().sort((one, other) => (one.id < other.id ? -1 : 1));
  const all = entries.flatMap((entry) => scoresIn(entry) ?? []);
  return Game.bestRuns(JSON.stringify({ ...JSON.parse(Game.bestRuns().text), runs: all })).text;
}

/** The list, with the place of `run` if that is in it. */
export function standings(run?: Game): Standings {
  const text = merged();
  const withRun = Game.bestRuns(text, run);
  const unread = runs.list().find((entry) => !scoresIn(entry))?.value;
  return { ...Game.bestRuns(text), place: withRun.text === text ? withRun.place : undefined, unread };
}

/** Enters a run that has just ended, if it is among the best, and drops those that no longer are. */
export function enterRun(run: Game): void {
  const before = merged();
  const { text } = Game.bestRuns(before, run);
  if (text === before) return;
  runs.hold(String(Date.now())).write(Game.bestRuns(null, run).text);
  const isBeaten = (entry: Entry<string>) => scoresIn(entry)?.every((score) => !text.includes(JSON.stringify(score)));
  void runs.remove(runs.list().filter(isBeaten));
}
