// The calls of `Game` that may solve, in a form that never holds up the page. One that fails changes nothing.
import { Game, type Whole } from "../game.js";
import type { Command, GameRecord, Hint, HintStep, Printout, Setup, Told } from "../types.js";
import type { jobs } from "./jobs.js";
import type { InputOf } from "./messages.js";
import { asksForHint, moveMaySolve, startMaySolve } from "./needs.js";
import { type Asking, Solver } from "./solver.js";

/**
 * Lends the same solver each time, for the sake of what it has solved. While that one is busy it lends another, so
 * that no fight waits for a second on the same page, or is cancelled with it.
 */
function lender() {
  let idle: Solver | undefined;
  return async <Job extends keyof typeof jobs>(job: Job, input: InputOf<typeof jobs, Job>, asking?: Asking) => {
    const solver = idle ?? new Solver();
    idle = undefined;
    try {
      return await solver.ask(job, input, asking);
    } finally {
      const other = idle as Solver | undefined;
      if (other && asking?.signal?.aborted) solver.close();
      else {
        other?.close();
        idle = solver;
      }
    }
  };
}

/** Hints have a worker apart, so that to give one up does not lose what the foe has solved. */
export const [askDriver, askCoach] = [lender(), lender()];

/** Moves `game` on to the record that `ask` makes of its own. */
async function advance<T extends { record: GameRecord }>(game: Game, ask: (record: GameRecord) => Promise<T>) {
  for (;;) {
    const before = game.toJSON();
    const output = await ask(before);
    // A name may have been signed meanwhile, or a hint noted, and must not be lost.
    if (JSON.stringify(game.toJSON()) !== JSON.stringify(before)) continue;
    game.takeUp(output.record);
    return output;
  }
}

/** `Game.start`. */
export async function start(setup: Setup, seed?: Whole, asking?: Asking): Promise<Game> {
  if (!startMaySolve(setup)) return Game.start(setup, seed);
  return Game.load(await askDriver("start", { setup, seed: seed?.toString() }, asking));
}

/** `game.play`. */
export async function play(game: Game, command: Command, asking?: Asking): Promise<Told[]> {
  if (!moveMaySolve(game.view)) return game.play(command);
  return (await advance(game, (record) => askDriver("play", { record, command }, asking))).events;
}

/** The games whose teletype in the worker is in step: it remembers the last hint, and half a plan of training. */
const typedInWorker = new WeakSet<Game>();

/** `game.teletype()`: prints where the game stands, which needs no solver. */
export function teletypeAnew(game: Game): Printout {
  typedInWorker.delete(game);
  return game.teletype();
}

/** `game.teletype(line)`. */
export async function teletype(game: Game, line?: string, asking?: Asking): Promise<Printout> {
  if (line === undefined) return teletypeAnew(game);
  if (!moveMaySolve(game.view) && !asksForHint(game.view, line)) return game.teletype(line);
  const isFirst = !typedInWorker.has(game);
  const { printout } = await advance(game, (record) => askDriver("teletype", { record, line, isFirst }, asking));
  typedInWorker.add(game);
  return printout;
}

/** `game.hint`, except that the game does not note it. */
export function hint(game: Game, step: HintStep, asking?: Asking): Promise<Hint> {
  return askCoach("hint", { record: game.toJSON(), step }, asking);
}
