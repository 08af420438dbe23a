// For an editor, which opens a story again at every edit and wants it back where its author was reading.
import { LanistaError } from "../error.js";
import type { Command, Whole } from "../index.js";
import { readBook } from "./book.js";
import type { StoryFiles } from "./files.js";
import type { Foresight } from "./foresight.js";
import { Reading } from "./reading.js";

export type { Foresight };

/** One thing that a reader did: a choice, a move in a game, or going on after the game. */
export type Step = { text: string; index: number; among: number } | { command: Command } | "continue";

export interface Rehearsal {
  /** They are taken again, for as long as they fit the story. With a `seed`, the games go the same way too. */
  steps: readonly Step[];
  /** Leaves out the sound of the page that they reach. */
  quiet?: boolean;
  /** Called at each further step, with all that lead there. */
  moved(steps: Step[]): void;
  /** What has been solved already. Anything else is solved on this thread. */
  foresight?: Foresight;
  /** Called before a page is turned, to add to `foresight`. The page is turned only if it gives `true`. */
  prepare?(steps: Step[]): Promise<boolean>;
}

/** An option of `open` that is no part of the package's interface. With it, no place is stored. */
export interface Rehearsing {
  rehearsal?: Rehearsal;
}

export interface Route {
  files: StoryFiles;
  seed: Whole;
  steps: readonly Step[];
  foresight: Foresight;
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

function take(reading: Reading, step: Step): boolean {
  const { game } = reading;
  if (step !== "continue" && "text" in step) return choose(reading, step);
  if (!game || (game.view.phase === "over") !== (step === "continue")) return false;
  try {
    if (step === "continue") reading.proceed();
    else game.play(step.command);
    return true;
  } catch (error) {
    if (error instanceof LanistaError) return false;
    throw error;
  }
}

/** Takes the rehearsal's steps, and gives those that fitted. */
export function retrace(reading: Reading, { steps, quiet }: Pick<Rehearsal, "steps" | "quiet">): Step[] {
  const taken: Step[] = [];
  for (const step of steps) {
    if (reading.wantsRestart || !take(reading, step)) break;
    taken.push(step);
  }
  reading.scene.effects.link = undefined;
  if (quiet) reading.scene.effects.sound = undefined;
  return taken;
}

/** For a worker: goes along the route, and gives its `foresight` with all that the story asks on the way. */
export function foresee({ files, seed, steps, foresight }: Route): Foresight {
  const reading = Reading.begin(readBook(files), seed, foresight);
  try {
    retrace(reading, { steps });
    return foresight;
  } finally {
    reading.close();
  }
}
