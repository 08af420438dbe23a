/**
 * The first result of each daily run. It is kept apart from the game, so that deleting that does not undo it. As with
 * the best runs, each is stored as a list of its own, and ids begin with the time: so of two tabs, the earlier counts.
 */
import { type Days, Game, LanistaError } from "lanista";
import { Store } from "lanista/internal";

export const days = new Store<string>("days");

/** The day in UTC. */
export const today = () => new Date().toISOString().slice(0, 10);

/** One that is damaged, or from a later release, is left as it is. */
function canBeRead(text: string): boolean {
  try {
    return Boolean(Game.days([text]));
  } catch (error) {
    if (error instanceof LanistaError) return false;
    throw error;
  }
}

/** All the results, with that of `run` if it is over and the first of its day. */
export function dayResults(run?: Game): Days {
  const entries = days.list().sort((one, other) => (one.id < other.id ? -1 : 1));
  return Game.days(entries.map(({ value }) => value).filter(canBeRead), run);
}

export const resultOf = (day: string, { results }: Days = dayResults()) =>
  results.find(({ score }) => score.day === day);

/** Enters a run that is over as its day's result, if it is the first. Says whether it counts, and is no practice. */
export function enterDay(run: Game): boolean {
  const now = dayResults(run);
  if (now.text !== dayResults().text) days.hold(String(Date.now())).write(Game.days([], run).text);
  return !now.is_practice;
}
