import type { CheckedRules } from "lanista";
import { button, fill, h, note, row } from "../../shell/dom.ts";
import { playable } from "../../shell/rule-choice.ts";
import { cellOf, columnsOf, FIRST_ROW, MOVES, type RowReading, readColumns, usualValue } from "../project/cast.ts";
import type { CastRow } from "../project/project.ts";

/** A larger cast is shown a block at a time, so that drawing it never holds up the page. */
const BLOCK = 150;
const HELP =
  "Type, or paste cells from a spreadsheet. An empty cell takes the value shown in grey, from the rules: " +
  "its default, or else [you] for the first row and [foe] for the rest. Under moves, list the only ones that he has.";

export interface Cell {
  index: number;
  column: string;
}

interface GridEvents {
  typed(cell: Cell, text: string): void;
  left(cell: Cell): void;
  /** More than one cell's worth. */
  pasted(cell: Cell, text: string): void;
  removed(index: number): void;
  /** Enter was pressed in the last row. */
  wantsRow(): void;
  /** A heading was pressed. */
  wantsName(column: string): void;
}

/** The cast as a table of boxes. */
export class Grid {
  readonly #table = h("table", { class: "cast", "aria-label": "The cast" });
  readonly #pager = row();
  readonly #habits = h("datalist", { id: "workshop-habits" });
  readonly element = h("div", { class: "cast-sheet" }, this.#table, this.#pager, note(HELP), this.#habits);
  readonly #boxes = new Map<HTMLInputElement, Cell>();
  readonly #events: GridEvents;
  #cast: readonly CastRow[] = [];
  #about: CheckedRules | undefined;
  #readings = new Map<number, RowReading>();
  #first = 0;
  /** What the boxes were last built for. While it holds they stay, and so does the cursor. */
  #shape = "";

  constructor(events: GridEvents) {
    this.#events = events;
  }

  show(cast: readonly CastRow[], about: CheckedRules | undefined, readings: Map<number, RowReading>): void {
    [this.#cast, this.#about, this.#readings] = [cast, about, readings];
    if (this.#first >= cast.length) this.#first = 0;
    const columns = columnsOf(cast, about);
    const shape = JSON.stringify([columns, about?.attributes, cast.length, this.#first]);
    if (shape !== this.#shape) this.#build(columns);
    this.#shape = shape;
    for (const [box, { index, column }] of this.#boxes) {
      const text = cellOf(cast[index], column);
      if (box.value !== text) box.value = text;
      const reading = readings.get(index);
      const { value, fault } = (!reading?.skipped && reading?.cells.get(column)) || {};
      const usual = column === "habit" ? (about?.default_opponent ?? "") : usualValue(about, index, column);
      box.placeholder = (!text && usual && value) || usual;
      box.ariaInvalid = fault ? "true" : null;
    }
    fill(this.#habits, about && playable(about).map((value) => h("option", { value })));
  }

  focus({ index, column }: Cell): void {
    if (index < 0 || index >= this.#cast.length) return;
    this.#first = index - (index % BLOCK);
    this.show(this.#cast, this.#about, this.#readings);
    for (const [box, cell] of this.#boxes) {
      if (cell.index !== index || cell.column !== column) continue;
      box.focus();
      box.select();
    }
  }

  #build(columns: string[]): void {
    this.#boxes.clear();
    const [read, count] = [readColumns(this.#about), this.#cast.length];
    const heading = (column: string) => {
      const rename = button(column, () => this.#events.wantsName(column));
      rename.ariaLabel = rename.title = `Rename the column ${column}`;
      const remark = this.#about && !read.includes(column) && h("small", {}, "not in the rules");
      return h("th", { scope: "col" }, column === "name" ? column : rename, remark);
    };
    const line = (index: number) => {
      const remove = button("×", () => this.#events.removed(index));
      remove.ariaLabel = remove.title = `Remove row ${index + FIRST_ROW}`;
      const boxes = columns.map((column) => h("td", {}, this.#box({ index, column })));
      return h("tr", {}, h("th", { scope: "row" }, String(index + FIRST_ROW)), boxes, h("td", {}, remove));
    };
    const unseen = (text: string) => h("th", { scope: "col" }, h("span", { class: "unseen" }, text));
    const last = Math.min(count, this.#first + BLOCK);
    const lines = Array.from({ length: last - this.#first }, (_, offset) => line(this.#first + offset));
    fill(
      this.#table,
      h("thead", {}, h("tr", {}, unseen("Row"), columns.map(heading), unseen("Remove"))),
      h("tbody", {}, lines),
    );
    const turn = (text: string, index: number) => button(text, () => this.focus({ index, column: "name" }));
    fill(
      this.#pager,
      this.#first > 0 && turn("Earlier rows", this.#first - BLOCK),
      last < count && turn("Later rows", last),
      count > BLOCK && note(`${this.#first + 1} to ${last} of ${count}`),
    );
  }

  #box(cell: Cell): HTMLInputElement {
    const { index, column } = cell;
    const box = h("input", {
      type: "text",
      class: ["name", "habit", MOVES].includes(column) ? "words" : undefined,
      "aria-label": `${column}, row ${index + FIRST_ROW}`,
      list: column === "habit" && this.#habits.id,
      autocomplete: "off",
      spellcheck: "false",
    });
    box.addEventListener("input", () => this.#events.typed(cell, box.value));
    box.addEventListener("change", () => this.#events.left(cell));
    box.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      // A spreadsheet ends even one cell with a line break. Any other, even the first, starts another cell.
      if (!/[\t\r\n]/.test(text.replace(/\r?\n$/, ""))) return;
      event.preventDefault();
      this.#events.pasted(cell, text);
    });
    box.addEventListener("keydown", (event) => {
      // In the habit's box, the arrows are for its list.
      const arrow = column === "habit" ? undefined : { ArrowUp: -1, ArrowDown: 1 }[event.key];
      const step = event.key === "Enter" ? (event.shiftKey ? -1 : 1) : arrow;
      if (!step || event.isComposing) return;
      event.preventDefault();
      // A new row takes this box away before it can tell of its change.
      this.#events.left(cell);
      if (event.key === "Enter" && index + step === this.#cast.length) this.#events.wantsRow();
      else this.focus({ index: index + step, column });
    });
    this.#boxes.set(box, cell);
    return box;
  }
}
