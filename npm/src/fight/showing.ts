import type { DuelView, Told } from "../types.js";

/** All that the parts of the screen draw from. */
export interface Showing {
  view: DuelView;
  /** Since the bout began. */
  events: Told[];
  /** Whether attributes, damage and dice are shown. */
  numbers: boolean;
}
