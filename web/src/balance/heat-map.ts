import type { Axis, Side } from "lanista";
import { type Chance, hundredths, known } from "lanista/internal";
import { field, options } from "../shell/controls.ts";
import { type Child, fill, h, note, panel, row, scroller } from "../shell/dom.ts";
import { heatCell, table } from "../shell/figures.ts";
import { answer } from "../solver/answer.ts";
import type { Input, Output } from "../solver/jobs.ts";
import { type FighterForm, OWNERS } from "./fighters.ts";

type Question = Input<"heatMap">;
type Forms = Record<Side, FighterForm>;
type Choice = Pick<Axis, "side" | "attribute">;

const CELLS = 11;

const nameOf = ({ side, attribute }: Choice) => `${OWNERS[side]} ${attribute}`;

/** The choice of what one axis varies. */
function axisPicker(changed: () => void) {
  const select = h("select", { oninput: changed });
  let choices: Choice[] = [];
  let from = Number.NEGATIVE_INFINITY;
  const offer = (all: Choice[], start: number) => {
    choices = all;
    fill(select, options(all.map((choice, index) => [String(index), nameOf(choice)])));
    select.selectedIndex = start;
  };
  const axis = (forms: Forms): Axis | undefined => {
    const choice = choices[select.selectedIndex];
    const slider = choice && forms[choice.side].sliders.get(choice.attribute);
    if (!slider) return undefined;
    const [value, { min }] = [slider.value(), slider];
    // The map stays still under the pointer until the fighter reaches its edge.
    if (from < min || value <= from || value >= from + CELLS - 1) from = Math.max(min, value - (CELLS >> 1));
    return { ...choice, from, to: from + CELLS - 1 };
  };
  return { select, offer, axis };
}

/** The chance of winning around the sliders' fighters. Choosing a cell moves the sliders, and calls `moved`. */
export function heatMapPanel(forms: Forms, signal: AbortSignal, moved: () => void) {
  const sliderOf = ({ side, attribute }: Choice) => forms[side].sliders.get(attribute);
  const [down, across] = [axisPicker(moved), axisPicker(moved)];

  /** Call it whenever the forms are new. Your life goes down the side, and the first of the others across. */
  const offerAxes = (life: string) => {
    const choices = (["you", "foe"] as const).flatMap((side) =>
      [...forms[side].sliders.keys()].map((attribute) => ({ side, attribute })),
    );
    const yourLife = choices.findIndex(({ attribute }) => attribute === life);
    down.offer(choices, yourLife);
    across.offer(choices, yourLife === 0 ? 1 : 0);
  };

  const draw = ({ win, bounds, margins }: Output<"heatMap">, { rows, columns }: Question): Child => {
    const cell = (chance: Chance, rowValue: number, columnValue: number) => {
      const here = sliderOf(rows)?.value() === rowValue && sliderOf(columns)?.value() === columnValue;
      const element = heatCell(chance, hundredths(chance), here);
      element.addEventListener("click", () => {
        sliderOf(rows)?.set(rowValue);
        sliderOf(columns)?.set(columnValue);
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
        chances.map((chance, x) =>
          cell(known(chance, bounds[y]?.[x] ?? 1, margins?.[y]?.[x]), rows.from + y, columns.from + x),
        ),
      ]),
    });
    return [
      scroller("The heat map", grid),
      row(note("Hopeless"), h("span", { class: "heat-key" }), note("Certain")),
      margins && note("≈ marks an estimate, which is good to about 2 in 100."),
    ];
  };

  const map = answer("heatMap", signal, draw);
  const axes = h("div", { class: "fields" }, field("Rows", down.select), field("Columns", across.select));
  const element = panel("Heat map", axes, map.element);
  element.classList.add("heat-map");
  const ask = (question: Omit<Question, "rows" | "columns">) => {
    const [rows, columns] = [down.axis(forms), across.axis(forms)];
    if (rows && columns) map.ask({ ...question, rows, columns });
    else map.clear();
  };
  return { element, ask, offerAxes };
}
