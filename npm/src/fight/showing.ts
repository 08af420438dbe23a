import type { DuelGame, GladiatorsGame } from "../game.js";
import type { AnyTold, DuelView } from "../types.js";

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
}

/** Version 1 rules have a word of their own for damage, which is all that the general view lacks. */
export function showing({ view, events }: FightGame, numbers: boolean): Showing {
  const [duel, wound] = view.game === "duel" ? [view, "wounded"] : [view.duel, view.labels.damage];
  return { view: duel, events, numbers, wound };
}
