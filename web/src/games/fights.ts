import type { AnyView, DuelView, RunScore } from "lanista";
import { capitalised } from "../shell/figures.ts";

/** A fight as it stands, whatever its rules. A Battle of Numbers is none. */
export function duelOf(view: AnyView): DuelView | undefined {
  if (view.game === "numbers") return undefined;
  return view.game === "gladiators" ? view.duel : view;
}

export const runName = ({ day }: RunScore) => (day ? `The daily run of ${day}` : "A fresh run");

/** Rules give their title in capitals, for the teletype. One that its author wrote otherwise is left so. */
export const asHeading = (title: string) => (title === title.toUpperCase() ? capitalised(title) : title);
