/** The best runs of The Games. The list is read again before each write, so that no tab drops another's run. */
import { type AnyGame, type BestRuns, Game, LanistaError } from "lanista";
import { type Refusal, refusalOf } from "./store.ts";

/** The text is the engine's, and has its own version. */
const KEY = "lanista:best-runs";

/** Runs that storage refused. They last until the tab is closed. */
const waiting: AnyGame[] = [];
let refusal: Refusal | undefined;

export interface Standings extends BestRuns {
  /** The stored text, if it is damaged or from a later release. It is left as it is. */
  unread?: string | undefined;
  /** Why some of these runs are only in this tab. */
  refusal?: Refusal | undefined;
}

function storedText(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

function read(): { text: string; unread?: string } {
  const stored = storedText();
  const withWaiting = (kept: string | null) =>
    waiting.reduce((text, run) => Game.bestRuns(text, run).text, Game.bestRuns(kept).text);
  try {
    return { text: withWaiting(stored) };
  } catch (error) {
    if (!(error instanceof LanistaError) || stored === null) throw error;
    return { text: withWaiting(null), unread: stored };
  }
}

/** The list, with the place of `run` if that is in it. */
export function standings(run?: AnyGame): Standings {
  const { text, unread } = read();
  const withRun = Game.bestRuns(text, run);
  return { ...Game.bestRuns(text), place: withRun.text === text ? withRun.place : undefined, unread, refusal };
}

/** Stores the runs that wait, if it can. */
export function storeWaitingRuns(): void {
  if (waiting.length === 0) return;
  const { text, unread } = read();
  if (unread !== undefined) return;
  try {
    localStorage.setItem(KEY, text);
    for (const run of waiting.splice(0)) run.close();
    refusal = undefined;
  } catch (error) {
    refusal = refusalOf(error);
  }
}

/** Enters a run that has just ended. */
export function enterRun(record: string): void {
  waiting.push(Game.load(record));
  storeWaitingRuns();
}

/** Whether a run would be lost to the list with this tab. */
export const runsAtRisk = () => refusal !== undefined;
