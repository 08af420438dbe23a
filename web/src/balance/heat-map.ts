import type { AnyAxis, Axis, Side } from "lanista";
import { type Chance, hundredths, proved } from "lanista/internal";
import { field, options } from "../shell/controls.ts";
import { type Child, h, note, panel, row, scroller } from "../shell/dom.ts";
import { heatCell, table } from "../shell/figures.ts";
import { answer } from "../solver/answer.ts";
import type { Input, Output } from "../solver/jobs.ts";
import { type Attribute, type FighterSliders, OWNERS, SPANS } from "./duel.ts";

type Question = Input<"heatMap">;

const CELLS = 11;

const CHOICES = (["you", "foe"] as const).flatMap((side) =>
  (Object.keys(SPANS) as Attribute[]).map((attribute) => ({ side, attribute })),
);

const nameOf = ({ side, attribute }: Pick<AnyAxis, "side" | "attribute">) => `${OWNERS[side]} ${attribute}`;

/** The chance of winning around the sliders' fighters. Choosing a cell moves the sliders, and calls `moved`. */
export function heatMapPanel(sliders: Record<Side, FighterSliders>, signal: AbortSignal, moved: () => void) {
  const sliderOf = ({ side, attribute }: Pick<AnyAxis, "side" | "attribute">) => sliders[side][attribute as Attribute];

  const picker = (start: number) => {
    const choices = options(CHOICES.map((choice, index) => [String(index), nameOf(choice)]));
    const select = h("select", { oninput: moved }, choices);
    select.selectedIndex = start;
    let from = 0;
    const axis = (): Axis => {
      const { side, attribute } = CHOICES[select.selectedIndex] ?? { side: "you", attribute: "strength" };
      const [value, { min }] = [sliders[side][attribute].value(), SPANS[attribute]];
      // The map stays still under the pointer until the fighter reaches its edge.
      if (from < min || value <= from || value >= from + CELLS - 1) from = Math.max(min, value - (CELLS >> 1));
      return { side, attribute, from, to: from + CELLS - 1 };
    };
    return { select, axis };
  };
  const [down, across] = [picker(1), picker(0)];

  const draw = ({ win, bounds }: Output<"heatMap">, { rows, columns }: Question): Child => {
    const cell = (chance: Chance, rowValue: number, columnValue: number) => {
      const here = sliderOf(rows).value() === rowValue && sliderOf(columns).value() === columnValue;
      const element = heatCell(chance, hundredths(chance), here);
      element.addEventListener("click", () => {
        sliderOf(rows).set(rowValue);
        sliderOf(columns).set(columnValue);
        moved();
      });
      return element;
    };
    const grid = table({
      caption: `Your wins in 100 bouts. Rows: ${nameOf(rows).toLowerCase()}. Columns: ${nameOf(columns).toLowerCase()}.`,
      columns: [
        h("span", { class: "unseen" }, nameOf(rows)),
        ...Array.from({ length: CELLS }, (_, index) => String(columns.from + index)),
      ],
      rows: win.map((chances, y) => [
        String(rows.from + y),
        chances.map((chance, x) => cell(proved(chance, bounds[y]?.[x] ?? 1), rows.from + y, columns.from + x)),
      ]),
    });
    return [scroller("The heat map", grid), row(note("Hopeless"), h("span", { class: "heat-key" }), note("Certain"))];
  };

  const map = answer("heatMap", signal, draw);
  const axes = h("div", { class: "fields" }, field("Rows", down.select), field("Columns", across.select));
  const element = panel("Heat map", axes, map.element);
  element.classList.add("heat-map");
  const ask = (question: Omit<Question, "rows" | "columns">) =>
    map.ask({ ...question, rows: down.axis(), columns: across.axis() });
  return { element, ask };
}
