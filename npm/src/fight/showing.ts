import type { DuelView, SideView, Told } from "../types.js";

/** All that the parts of the screen draw from. */
export interface Showing {
  view: DuelView;
  /** Since the bout began. */
  events: Told[];
  /** Whether attributes, damage and dice are shown. */
  numbers: boolean;
}

/** Rewards that are gear have a screen of their own. */
export const isAtTheStall = ({ phase, rewards }: DuelView) =>
  phase === "reward" && rewards.some(({ look }) => look?.length);

/** What each piece of a fighter's gear does. */
export const gearOf = ({ meters }: SideView) => meters.flatMap(({ label, help }) => (help ? `${label}: ${help}` : []));
