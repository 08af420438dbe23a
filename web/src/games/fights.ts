import { checkRules, type DuelView, type Game, type RunScore, type Setup, type View } from "lanista";
import { capitalised } from "../shell/figures.ts";

/** A fight as it stands, whatever its rules. A Battle of Numbers is none. */
export const duelOf = (view: View): DuelView | undefined => (view.game === "duel" ? view : undefined);

/** Whether it is a fight under other rules than those of Gladiators and the arena, which are of version 1. */
export function isOtherDuel(game: Game): boolean {
  const setup = game.toJSON().setup as Setup;
  return setup.game !== "numbers" && checkRules(setup.rules ?? "published").version > 1;
}

export const runName = ({ day }: RunScore) => (day ? `The daily run of ${day}` : "A fresh run");

/** Rules give their title in capitals, for the teletype. One that its author wrote otherwise is left so. */
export const asHeading = (title: string) => (title === title.toUpperCase() ? capitalised(title) : title);
