import { type Child, h } from "./dom.ts";

export type Tone = "you" | "foe" | "ink" | "stone" | "sand";

/** Closer than this to 0 or 1 is the solver's rounding. */
const CERTAINTY = 1e-9;

/** A chance out of 100. Only what is certain or impossible is shown as 100 or 0. */
export function hundredths(chance: number, digits = 0): string {
  const [text, step] = [(chance * 100).toFixed(digits), 10 ** -digits];
  if (Number(text) === 100 && chance < 1 - CERTAINTY) return `>${(100 - step).toFixed(digits)}`;
  if (Number(text) === 0) return chance > CERTAINTY ? `<${step.toFixed(digits)}` : (0).toFixed(digits);
  return text;
}

export const percent = (chance: number, digits = 1) => `${hundredths(chance, digits)}%`;

/** A change of chance, in percentage points. */
export function points(change: number): string {
  const size = Math.abs(change * 100).toFixed(1);
  return size === "0.0" ? size : `${change < 0 ? "−" : "+"}${size}`;
}

export const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();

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

/** A table cell coloured by a chance. */
export function heatCell(chance: number, text: string, here = false): HTMLTableCellElement {
  const style = `--towards:var(--heat-${chance < 0.5 ? "low" : "high"});--lean:${Math.abs(200 * chance - 100).toFixed(1)}%`;
  return h("td", { class: here ? "heat here" : "heat", style }, text);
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
