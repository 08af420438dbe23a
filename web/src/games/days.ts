/**
 * The first result of each daily run. It is kept apart from the game, so that deleting that does not undo it. As with
 * the best runs, each is stored as a list of its own, and ids begin with the time: so of two tabs, the earlier counts.
 */
import { type Days, Game, LanistaError } from "lanista";
import { Store, today } from "lanista/internal";

export const days = new Store<string>("days");

/** `undefined` if any text is damaged, or from a later release. */
function read(texts: string[]): Days | undefined {
  try {
    return Game.days(texts);
  } catch (error) {
    if (error instanceof LanistaError) return undefined;
    throw error;
  }
}

let latest: { texts: string[]; day: string; results: Days } | undefined;

/**
 * The stored results. They are wanted at every move, and a player gains one a day, so the engine reads them again only
 * when they have changed, or when the day has, on which the streak depends. One that cannot be read is left as it is.
 */
function stored(): Days {
  const entries = days.list().sort((one, other) => (one.id < other.id ? -1 : 1));
  const [texts, day] = [entries.map(({ value }) => value), today()];
  const areSame = (others: string[]) =>
    others.length === texts.length && others.every((text, at) => text === texts[at]);
  if (latest?.day !== day || !areSame(latest.texts)) {
    latest = { texts, day, results: read(texts) ?? Game.days(texts.filter((text) => read([text]))) };
  }
  return latest.results;
}

/** All the results, with that of `run` if it is over and the first of its day. */
export const dayResults = (run?: Game): Days => (run ? Game.days([stored().text], run) : stored());

export const resultOf = (day: string, { results }: Days = stored()) => results.find(({ score }) => score.day === day);

/** Enters a run that is over as its day's result, if it is the first. Says whether it counts, and is no practice. */
export function enterDay(run: Game): boolean {
  const now = dayResults(run);
  if (now.text !== stored().text) days.hold(String(Date.now())).write(Game.days([], run).text);
  return !now.is_practice;
}
