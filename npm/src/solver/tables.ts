// In a worker: the games that it played last. An open game keeps the tables that its drivers have solved.
import { request } from "../engine.js";
import type { GameRecord } from "../types.js";

const MOST_KEPT = 4;

/** By their setups, the latest last. */
const kept = new Map<string, { game: number; text: string }>();

const setupOf = (record: GameRecord) => JSON.stringify(record.setup);

/** Keeps an open game in place of any with the same setup, and gives its record. */
export function keep(game: number): GameRecord {
  const { record } = request({ type: "save", game });
  const setup = setupOf(record);
  const [oldest = setup] = kept.keys();
  const replaced = kept.has(setup) || kept.size < MOST_KEPT ? setup : oldest;
  const earlier = kept.get(replaced)?.game;
  if (earlier !== undefined && earlier !== game) request({ type: "close", game: earlier });
  kept.delete(replaced);
  kept.set(setup, { game, text: JSON.stringify(record) });
  return record;
}

/** The number of an open game that stands where `record` does, and has what was solved for the last of its setup. */
export function gameAt(record: GameRecord): number {
  const [earlier, text] = [kept.get(setupOf(record)), JSON.stringify(record)];
  if (earlier?.text === text) return earlier.game;
  const { game } = request({ type: "load", record, like: earlier?.game });
  keep(game);
  return game;
}
