import { Game, request } from "../index.js";

/** Moves a game that the engine opened for a story into an object. */
export function taken(game: number | undefined): Game | undefined {
  if (game === undefined) return undefined;
  const { record } = request({ type: "save", game });
  request({ type: "close", game });
  return Game.load(record);
}

/** Lends `use` a copy of a game, under its number in the engine. */
export function lending<T>(record: Game, use: (game: number) => T): T {
  const { game } = request({ type: "load", record });
  try {
    return use(game);
  } finally {
    request({ type: "close", game });
  }
}
