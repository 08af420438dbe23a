/** The cast as the engine reads it. Its columns follow the rules, and a cell left empty takes the rules' own value. */
import { type CheckedRules, readSheet, writeSheet } from "lanista";
import { verdictOn } from "./checked.ts";
import type { CastRow, Writing } from "./project.ts";

type About = Pick<CheckedRules, "attributes" | "you" | "foe" | "defaults" | "version">;
type Cast = readonly CastRow[];
export type Setting = Pick<Writing, "rules" | "cast">;
export type SheetReading = ReturnType<typeof readSheet>;

export const MOST_ROWS = 1000;
/** The headings are row 1, as in a spreadsheet and in the engine's messages. */
export const FIRST_ROW = 2;
/** The engine skips a row with no scores at all, so this stands in the first score of a character who has none. */
export const DEFAULT = "default";

export const MOVES = "moves";

export const cellOf = (row: CastRow | undefined, column: string) =>
  (row && Object.hasOwn(row, column) && row[column]) || "";

export const isBlank = (row: CastRow) => Object.values(row).every((cell) => !cell.trim());

export const hasValues = (cast: Cast, column: string) => cast.some((row) => cellOf(row, column).trim());

/** The columns that the engine reads. */
export const readColumns = (about?: About) => [
  ...new Set(["name", ...(about?.attributes ?? []), "habit", "target", ...(about?.version === 2 ? [MOVES] : [])]),
];

/** The columns that have something in them, and that the engine does not read. */
function unreadColumns(cast: Cast, about?: About): string[] {
  const read = readColumns(about);
  const all = new Set(cast.flatMap((row) => Object.keys(row)));
  return [...all].filter((column) => !read.includes(column) && hasValues(cast, column));
}

export const columnsOf = (cast: Cast, about?: About) => [...readColumns(about), ...unreadColumns(cast, about)];

/** What an empty cell stands for. With no default, the first character is the rules' `you`, and each other is their `foe`. */
export function usualValue(about: About | undefined, index: number, column: string): string {
  if (!about?.attributes.includes(column)) return "";
  return String(about.defaults?.[column] ?? (index === 0 ? about.you : about.foe)?.[column] ?? "");
}

/** The cast with column `from` called `to`. If there is a column of that name, the two change places. */
export function withColumnRenamed(cast: Cast, from: string, to: string): CastRow[] {
  const renamed = (column: string) => (column === from ? to : column === to ? from : column);
  return cast.map((row) => Object.fromEntries(Object.entries(row).map(([column, text]) => [renamed(column), text])));
}

/** A character's row has the same number in the sheet as on the page. */
function sheetOf(cast: Cast, all: string[], about: About | undefined): string {
  const scores = about?.attributes ?? [];
  const columns = all.filter((column) => column !== MOVES || scores.includes(column) || hasValues(cast, column));
  const cells = (row: CastRow) => {
    const needsDefault = !isBlank(row) && scores.every((column) => !cellOf(row, column).trim());
    return columns.map((column) => (needsDefault && column === scores[0] ? DEFAULT : cellOf(row, column).trim()));
  };
  return writeSheet([columns, ...cast.map(cells)]);
}

/** Every part asks after each edit, and the work is done once. */
function remembered<T>(work: (setting: Setting) => T): (setting: Setting) => T {
  let latest: (Setting & { result: T }) | undefined;
  return ({ rules, cast }) => {
    if (latest?.rules !== rules || latest.cast !== cast) latest = { rules, cast, result: work({ rules, cast }) };
    return latest.result;
  };
}

/** The cast with each column that the engine takes for an attribute, as it takes `HP` for `hp`, under that name. */
export const matchedCast = remembered(({ rules: text, cast }): Cast => {
  const { rules, about } = verdictOn(text);
  const unread = unreadColumns(cast, about);
  if (!about || unread.length === 0) return cast;
  // A column that has values keeps them, and the others are left out so that they claim nothing.
  const taken = readColumns(about).filter((column) => column === "name" || hasValues(cast, column));
  const headings = [...taken, ...unread];
  const { columns } = readSheet(writeSheet([headings, headings.map(() => "1")]), { rules });
  return unread.reduce((matched, column, index) => {
    const field = columns[taken.length + index]?.field;
    return field && !hasValues(matched, field) ? withColumnRenamed(matched, column, field) : matched;
  }, cast);
});

/** A roster for the engine. */
export const castCsv = remembered((setting) => {
  const { about } = verdictOn(setting.rules);
  return sheetOf(matchedCast(setting), readColumns(about), about);
});

/** The same, with the columns that the engine does not read. */
export function wholeCastCsv(setting: Setting): string {
  const [{ about }, cast] = [verdictOn(setting.rules), matchedCast(setting)];
  return sheetOf(cast, columnsOf(cast, about), about);
}

/** What the engine makes of one row: why it is no character, or else each cell, by its column. */
export interface RowReading {
  skipped: string | undefined;
  cells: Map<string, SheetReading["rows"][number]["cells"][number]>;
}

/** By the index of the row. A blank row has none, and nor has any while the rules have a fault. */
export const readCast = remembered((setting): Map<number, RowReading> => {
  const { rules, about } = verdictOn(setting.rules);
  if (!about) return new Map();
  const { columns, rows } = readSheet(castCsv(setting), { rules });
  const reading = ({ skipped, cells }: (typeof rows)[number]): RowReading => ({
    skipped: skipped ?? undefined,
    cells: new Map(cells.map((cell, index) => [columns[index]?.field ?? "", cell])),
  });
  return new Map(rows.map((row) => [row.number - FIRST_ROW, reading(row)]));
});

/** Those of an answer's notices that are not about how the cast was read, which the table itself shows. */
export function beyondTheCast(setting: Setting, notices: readonly string[]): string[] {
  const { rules, about } = verdictOn(setting.rules);
  const known = about ? readSheet(castCsv(setting), { rules }).notices : [];
  return notices.filter((notice) => !known.includes(notice));
}

/** Columns whose values the game does not use, and the attributes with no values, to which they may belong. */
export function cutOff(setting: Setting): { columns: string[]; vacant: string[] } {
  const [{ about }, cast] = [verdictOn(setting.rules), matchedCast(setting)];
  if (!about) return { columns: [], vacant: [] };
  return { columns: unreadColumns(cast, about), vacant: about.attributes.filter((name) => !hasValues(cast, name)) };
}
