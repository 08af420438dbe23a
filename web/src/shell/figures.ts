import type { Fighter } from "lanista";
import { type Chance, isOneFigure } from "lanista/internal";
import { type Child, h } from "./dom.ts";

export type Tone = "you" | "foe" | "ink" | "stone" | "sand";

/** What the solver's figure stands for. */
export const MEASURES = {
  win: "Your chance of winning",
  score: "Your score, with a draw as half",
  worth: "Your chance of winning, with credit for an escape",
};

/** A change of chance, in percentage points. */
export function points(change: number, digits = 1): string {
  const size = Math.abs(change * 100).toFixed(digits);
  return Number(size) === 0 ? size : `${change < 0 ? "−" : "+"}${size}`;
}

/** A mean, such as `7.3`, or `about 7.3 (± 0.2)` for an estimate. */
export function amount(mean: number, margin?: number): string {
  const figure = (Math.round(10 * mean) / 10 + 0).toFixed(1);
  return margin === undefined
    ? figure
    : `about ${figure} (±\u00a0${(Math.max(1, Math.ceil(10 * margin)) / 10).toFixed(1)})`;
}

export const capitalised = (word: string) =>
  word.charAt(0).toUpperCase() + word.slice(1).toLowerCase().replaceAll("_", " ");

export const figures = (entries: readonly (readonly [name: Child, value: string])[]) =>
  h(
    "dl",
    { class: "figures" },
    entries.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );

export const key = (tone: Tone, text: string) => h("span", { class: `key tone-${tone}` }, text);

/** A bar divided among shares of 1. The figures must also be given in words. */
export const shares = (parts: readonly (readonly [Tone, number])[]) =>
  h(
    "div",
    { class: "shares" },
    parts.map(([tone, share]) => h("span", { class: `tone-${tone}`, style: `width:${share * 100}%` })),
  );

export const bar = (name: string, share: number, text: string) =>
  h("div", { class: "bar" }, h("span", {}, name), shares([["you", share]]), h("span", {}, text));

/** A table cell coloured by a chance. One that is only a range has no colour to mislead. */
export function heatCell(chance: Chance, text: string): HTMLTableCellElement {
  const lean = isOneFigure(chance, 0) ? Math.abs(200 * chance.low - 100) : 0;
  const style = `--towards:var(--heat-${chance.low < 0.5 ? "low" : "high"});--lean:${lean.toFixed(1)}%`;
  return h("td", { class: "heat", style }, text);
}

interface Table {
  caption: string;
  /** The first stands over the rows' own headings. */
  columns: readonly Child[];
  rows: readonly (readonly [heading: Child, ...cells: Child[]])[];
}

export function table({ caption, columns, rows }: Table): HTMLTableElement {
  const head = columns.map((column) => h("th", { scope: "col" }, column));
  const body = rows.map(([heading, ...cells]) => h("tr", {}, h("th", { scope: "row" }, heading), cells));
  return h("table", {}, h("caption", {}, caption), h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
}

/** A fighter's values by name, less those that are the rules' `defaults`. In a sentence they are `hp 20, armour 16`. */
export function fighterInWords(fighter: Fighter, defaults: Readonly<Record<string, string>> = {}): string {
  const said = Object.entries(fighter).filter(([name, value]) => name !== "moves" && String(value) !== defaults[name]);
  return said.map(([name, value]) => `${name} ${value}`).join(", ");
}
