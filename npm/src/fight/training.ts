import { button, fill, h } from "../dom.js";
import type { TrainingView } from "../types.js";
import { initial } from "./buttons.js";

type Plan = TrainingView["plan"];

export interface TrainingActions {
  /** What a plan would do. The engine cuts it to what is allowed. */
  weigh(plan: Plan): TrainingView;
  train(plan: Plan): void;
}

/** The sharing of the points that a win earned. `yesKey` confirms it, as it answers every question between bouts. */
export function trainingForm(start: TrainingView, yesKey: string | undefined, actions: TrainingActions): HTMLElement {
  let now = start;
  const updates: (() => void)[] = [];
  const update = () => {
    for (const each of updates) each();
  };

  const line = ({ name, label, takes_the_rest }: TrainingView["rows"][number], index: number) => {
    const row = () => now.rows[index] ?? { now: 0, after: 0, spent: 0, most: 0 };
    const stepper = (sign: string, step: number, allowed: () => boolean) => {
      const press = () => {
        if (allowed()) now = actions.weigh({ ...now.plan, [name]: row().spent + step });
        update();
      };
      const element = button({ "aria-label": `${label} ${sign}1` }, press, sign);
      // Unlike `disabled`, this does not throw the focus away.
      updates.push(() => element.setAttribute("aria-disabled", String(!allowed())));
      return element;
    };
    const [sum, waste] = [h("output", { "aria-label": label }), h("small")];
    updates.push(() => {
      fill(sum, `${row().now} → `, h("b", {}, String(row().after)));
      fill(waste, now.wasted > 0 && `full: ${now.wasted} wasted`);
    });
    const tools = takes_the_rest
      ? waste
      : [stepper("−", -1, () => row().spent > 0), stepper("+", 1, () => row().spent < row().most)];
    return h("div", { class: "attribute" }, h("span", {}, label), sum, h("span", {}, tools));
  };

  const keys = [initial(start.confirm), yesKey].join(" ");
  const done = button({ class: "primary", "aria-keyshortcuts": keys }, () => actions.train(now.plan));
  updates.push(() => fill(done, now.confirm));
  const form = h("div", { class: "training" }, start.rows.map(line), done);
  update();
  return form;
}
