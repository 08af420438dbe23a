import type { RewardReview } from "lanista";
import { knownIn, percent } from "lanista/internal";
import { h, note, panel } from "../shell/dom.ts";
import { bar, capitalised } from "../shell/figures.ts";

/** The reward that followed a bout, beside the others that were on offer. */
export function rewardReview(review: RewardReview): HTMLElement {
  const { verdict, mark, values, bouts } = review;
  const bars = Object.entries(values).map(([name, win]) => bar(capitalised(name), win, percent(knownIn(review, win))));
  const ahead = bouts === 1 ? "the next bout" : `the next ${bouts} bouts`;
  return panel(
    "Your reward",
    h("p", {}, mark && h("span", { class: "mark" }, `(${mark}) `), verdict),
    h("div", {}, note(`Your chance of winning ${ahead}, with each:`), bars),
  );
}
