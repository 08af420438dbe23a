import { exact, percent } from "../chance.js";
import type { DuelGame, GladiatorsGame } from "../game.js";
import type { AnyTold, DuelView, Side } from "../types.js";

export type FightGame = GladiatorsGame | DuelGame;

/** All that the parts of the screen draw from. */
export interface Showing {
  view: DuelView;
  /** Since the bout began. */
  events: AnyTold[];
  /** Whether attributes, damage and dice are shown. */
  numbers: boolean;
  /** What stands for a wound whose size is hidden. */
  wound: string;
  /** Further figures for a fighter's plate. */
  remarks(side: Side): [label: string, value: string | number][];
}

/** Version 1 rules also tell each side's blows and dodge, and have a word for damage. No other part knows of them. */
export function showing({ view, events }: FightGame, numbers: boolean): Showing {
  if (view.game === "duel") return { view, events, numbers, wound: "wounded", remarks: () => [] };
  const { manoeuvres, dodge, damage } = view.labels;
  const remarks: Showing["remarks"] = (side) => [
    [manoeuvres.bash, view[side].damage.bash],
    [manoeuvres.stab, view[side].damage.stab],
    [dodge, percent(exact(view[side].dodge_chance), 0)],
  ];
  return { view: view.duel, events, numbers, wound: damage, remarks };
}
