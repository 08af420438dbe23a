/** The cast as a table and as CSV. Its columns follow the rules, and a cell left empty takes the rules' own value. */
import type { CheckedRules } from "lanista";
import Papa from "papaparse";
import { verdictOn } from "./checked.ts";
import type { CastRow, Writing } from "./project.ts";

type About = Pick<CheckedRules, "attributes" | "you" | "foe" | "default_opponent">;

export const MOST_ROWS = 1000;
const MOST_COLUMNS = 50;

export const cellOf = (row: CastRow | undefined, column: string) =>
  (row && Object.hasOwn(row, column) && row[column]) || "";

export const isBlank = (row: CastRow) => Object.values(row).every((cell) => !cell.trim());

/** The columns that the engine reads. */
export const readColumns = (about?: About) => [...new Set(["name", ...(about?.attributes ?? []), "habit", "target"])];

/** Those, and then any other that has something in it. */
export function columnsOf(cast: readonly CastRow[], about?: About): string[] {
  const filled = cast.flatMap((row) => Object.keys(row).filter((column) => cellOf(row, column)));
  return [...new Set([...readColumns(about), ...filled])];
}

/** What an empty cell stands for. The first character is the rules' `you`, and each other is their `foe`. */
export function usualValue(about: About | undefined, index: number, column: string): string {
  if (!about?.attributes.includes(column)) return "";
  return String((index === 0 ? about.you : about.foe)?.[column] ?? "");
}

/** The empty cells for which the rules have no value either. */
export function unfilledCells(cast: readonly CastRow[], about: About): { index: number; column: string }[] {
  return cast.flatMap((row, index) => {
    const isUnfilled = (column: string) => !cellOf(row, column).trim() && !usualValue(about, index, column);
    return isBlank(row) ? [] : about.attributes.filter(isUnfilled).map((column) => ({ index, column }));
  });
}

/** A roster for the engine. A character's row has the same number there as on the page. */
export function castCsv({ cast, rules }: Writing, which: "read" | "all" = "read"): string {
  const { about } = verdictOn(rules);
  const columns = which === "all" ? columnsOf(cast, about) : readColumns(about);
  const cells = (row: CastRow, index: number) =>
    columns.map((column) => cellOf(row, column).trim() || (isBlank(row) ? "" : usualValue(about, index, column)));
  return `${Papa.unparse([columns, ...cast.map(cells)], { newline: "\n" })}\n`;
}

export function gridOf(text: string, delimiter?: string): string[][] {
  const { data } = Papa.parse<string[]>(text, { delimiter, skipEmptyLines: "greedy" });
  if (data.length > MOST_ROWS + 1) throw new Error(`a cast can have at most ${MOST_ROWS} characters`);
  if (data.some(({ length }) => length > MOST_COLUMNS)) throw new Error(`it has more than ${MOST_COLUMNS} columns`);
  return data.map((row) => row.map((cell) => cell.trim()));
}

const bare = (heading: string) => heading.toLowerCase().replace(/[\s_-]/g, "");

/** The rows under a line of headings, cell for cell, or nothing if the first line does not head a `name`. */
export function rowsUnderHeadings([headings = [], ...rows]: string[][], about?: About): CastRow[] | undefined {
  const columnOf = (heading: string, index: number) =>
    readColumns(about).find((column) => bare(column) === bare(heading)) ?? (heading || `column ${index + 1}`);
  const columns = headings.map(columnOf);
  if (!columns.includes("name")) return undefined;
  return rows.map((cells) =>
    Object.fromEntries(cells.map((cell, index) => [columns[index] ?? columnOf("", index), cell])),
  );
}
