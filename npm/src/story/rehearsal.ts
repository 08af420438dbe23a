// For an editor, which opens a story again at every edit and wants it back where its author was reading.
import type { SourceMap } from "../compile/source-map.js";
import { LanistaError } from "../error.js";
import type { Command, Game, Whole } from "../index.js";
import { play } from "../solver/playing.js";
import type { Asking } from "../solver/solver.js";
import type { Book } from "./book.js";
import { Foresight } from "./foresight.js";
import { Reading } from "./reading.js";

export { Foresight };

/** One thing that a reader did: a choice, a move in a game, or going on after the game. */
export type Step = { text: string; index: number; among: number } | { command: Command } | "continue";

export interface Rehearsal {
  /** They are taken again, for as long as they fit the story. With a `seed`, the games go the same way too. */
  steps: readonly Step[];
  /** Leaves out the sound of the page that they reach. */
  quiet?: boolean;
  /** Called at each further step, with all that lead there. */
  moved(steps: Step[]): void;
  /** With this, a fault is shown with its line. */
  sourceMap?: SourceMap;
  /** What has been solved already, so that an edit does not have it solved again. */
  foresight: Foresight;
}

/** An option of `open` that is no part of the package's interface. With it, no place is stored. */
export interface Rehearsing {
  rehearsal?: Rehearsal;
}

/** A choice is known by its words or, if those have been edited, by its place among as many. */
function choose(reading: Reading, { text, index, among }: Extract<Step, { text: string }>): boolean {
  const { choices } = reading;
  const byWords = choices[index]?.text === text ? index : choices.findIndex((choice) => choice.text === text);
  const found = byWords < 0 && choices.length === among ? index : byWords;
  if (choices[found]?.isLocked !== false) return false;
  reading.choose(found);
  return true;
}

async function take(reading: Reading, step: Step, asking: Asking): Promise<boolean> {
  const { game } = reading;
  if (step !== "continue" && "text" in step) return choose(reading, step);
  if (!game || (game.view.phase === "over") !== (step === "continue")) return false;
  try {
    if (step === "continue") reading.proceed();
    else await play(game as Game, step.command, asking);
    return true;
  } catch (error) {
    if (error instanceof LanistaError) return false;
    throw error;
  }
}

/** Begins a reading and takes the rehearsal's steps. It gives those that fitted too. */
export async function retrace(
  book: Book,
  seed: Whole | undefined,
  { steps, quiet, foresight }: Rehearsal,
  asking: Asking,
): Promise<{ reading: Reading; taken: Step[] }> {
  const reading = Reading.begin(book, seed, foresight, true);
  const taken: Step[] = [];
  try {
    await reading.finishPage(asking);
    for (const step of steps) {
      if (reading.wantsRestart || !(await take(reading, step, asking))) break;
      await reading.finishPage(asking);
      taken.push(step);
    }
    asking.signal?.throwIfAborted();
  } catch (error) {
    reading.close();
    throw error;
  }
  reading.scene.effects.link = undefined;
  if (quiet) reading.scene.effects.sound = undefined;
  return { reading, taken };
}
