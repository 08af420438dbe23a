// Which requests can reach the solver. Any other is answered on the page's thread, which is quicker than a worker.
import { checkRules } from "../questions.js";
import type { Setup, View } from "../types.js";

/** The drivers whose moves come from the solver. */
const SOLVED = ["perfect", "learner", "best"];

const loosely = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });
const isAmong = (words: string[], word: string) => words.some((each) => loosely.compare(each, word) === 0);
const isSolved = (driver?: string | null) => isAmong(SOLVED, driver ?? "");

/** A foe may have the first go in a duel. Who stands on a ladder is not known until he is met. */
export function startMaySolve(setup: Setup): boolean {
  if (setup.game === "numbers") return false;
  const { ladder, default_opponent, foe_may_start } = checkRules(setup.rules ?? "published");
  const mayBeSolved = setup.foe?.driver ? isSolved(setup.foe.driver) : ladder > 0 || isSolved(default_opponent);
  return isSolved(setup.you?.driver) || (foe_may_start && mayBeSolved);
}

/** Between bouts, a command may begin the next, with a new foe. */
export function moveMaySolve(view: View): boolean {
  if (view.game === "numbers" || view.phase === "over") return false;
  const meetsAnother = view.phase !== "playing" && view.bouts !== undefined && view.foe_may_start;
  return meetsAnother || isSolved(view.you.driver) || isSolved(view.foe.driver);
}

/** Whether a line that is typed on the teletype asks for a hint in a fight. */
export function asksForHint(view: View, line: string): boolean {
  return view.game !== "numbers" && isAmong(["hint", view.labels.hint], line);
}
