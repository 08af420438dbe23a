/** A cast from outside: pasted from a spreadsheet, or read from a file. The engine does all the reading. */
import { readSheet, type TextFile } from "lanista";
import type { Setting, SheetReading } from "../project/cast.ts";
import { cellOf, columnsOf, DEFAULT, FIRST_ROW, hasValues, isBlank, MOST_ROWS, matchedCast } from "../project/cast.ts";
import { verdictOn } from "../project/checked.ts";
import type { CastRow } from "../project/project.ts";
import type { Cell } from "./grid.ts";

const MOST_COLUMNS = 50;
const NOT_SCORES = ["name", "habit", "target", "moves"];

export interface Brought {
  cast: CastRow[];
  /** What was skipped, guessed or ignored. */
  notices: string[];
  /** Another thing that the author may have meant. */
  otherwise?: { label: string; cast: CastRow[] };
}

function read(file: TextFile, text: string, pasted: boolean): SheetReading {
  const { rules, about } = verdictOn(text);
  return readSheet(file, { ...(about && { rules }), pasted });
}

function checkRows(count: number): void {
  if (count > MOST_ROWS) throw new Error(`a cast can have at most ${MOST_ROWS} characters`);
}

/** Each column goes by its field. One that the rules do not read keeps its heading, since other rules may. */
function columnNames({ columns }: SheetReading): string[] {
  const names = columns.map(({ field }) => field ?? "");
  for (const [index, { field, heading }] of columns.entries()) {
    if (field) continue;
    const name = heading.trim() || "column";
    names[index] = names.includes(name) || !heading.trim() ? `${name} ${index + 1}` : name;
  }
  return names;
}

const hasField = ({ columns }: SheetReading, name: string) => columns.some(({ field }) => field === name);

function isWhole(sheet: SheetReading, rules: string): boolean {
  const { about } = verdictOn(rules);
  return about?.attributes.every((name) => hasField(sheet, name) || Object.hasOwn(about.defaults ?? {}, name)) ?? false;
}

/** The rows under the headings, as they were written, but for the titles of sections. */
function charactersIn(sheet: SheetReading, rules: string, hasTitles = true): CastRow[] {
  const names = columnNames(sheet);
  const attributes = verdictOn(rules).about?.attributes ?? [];
  // Under other rules than its own, any column of a sheet may hold scores.
  const scores = isWhole(sheet, rules) ? attributes : names.filter((name) => name !== "name");
  const hasScores = scores.some((name) => !NOT_SCORES.includes(name));
  const rows = sheet.rows.filter(
    ({ skipped, cells }) =>
      !skipped ||
      !hasTitles ||
      !hasScores ||
      cells.some(({ text }, index) => text.trim() && scores.includes(names[index] ?? "")),
  );
  const cast = rows.map(({ cells }) => {
    const written = cells.map(({ text }, index) => [names[index] ?? "", text.trim() === DEFAULT ? "" : text.trim()]);
    return Object.fromEntries(written);
  });
  checkRows(cast.length);
  if (names.filter((name) => hasValues(cast, name)).length > MOST_COLUMNS) {
    throw new Error(`it has more than ${MOST_COLUMNS} columns`);
  }
  return cast;
}

const withoutEmptyCells = (row: CastRow) => Object.fromEntries(Object.entries(row).filter(([, text]) => text));

/** A bad cell is taken as it is, to be mended in the table. In the workshop's own sheets, no row is a title. */
export function castFromSheet(file: TextFile, rules: string, hasTitles = true): Brought {
  const sheet = read(file, rules, false);
  if (!hasField(sheet, "name")) throw new Error("it has no header row: a cast needs a column headed `name`");
  return { cast: charactersIn(sheet, rules, hasTitles).map(withoutEmptyCells), notices: sheet.notices };
}

const nameOf = (row: CastRow) => cellOf(row, "name").normalize().trim().replace(/\s+/g, " ").toLowerCase();

/**
 * Each pasted character's cells go to his namesake, or else into a new row. A sheet that has no one in common with the
 * cast takes its place, if it is a whole cast or the present one has no scores.
 */
function mergedByName(sheet: SheetReading, { rules, cast: present }: Setting): Brought {
  const pasted = charactersIn(sheet, rules);
  const merged = [...present];
  const own = new Set<number>();
  for (const row of pasted) {
    const isNamesake = (other: CastRow, index: number) => !own.has(index) && nameOf(other) === nameOf(row);
    const found = nameOf(row) ? merged.findIndex(isNamesake) : -1;
    const index = found < 0 ? merged.length : found;
    // The story knows him by the name that he has.
    merged[index] = withoutEmptyCells({ ...merged[index], ...row, name: cellOf(merged[index] ?? row, "name") });
    own.add(index);
  }
  const alone: CastRow[] = [...own].map((index) => merged[index] ?? {});
  const others = merged.filter((row, index) => !own.has(index) && !isBlank(row)).length;
  const hasScores = (rows: readonly CastRow[]) => columnsOf(rows).some((column) => !NOT_SCORES.includes(column));
  const isNewCast = hasScores(pasted) && (isWhole(sheet, rules) || !hasScores(present));
  const replaces = isNewCast && [...own].every((index) => index >= present.length);
  const [cast, other] = replaces ? [alone, merged] : [merged, alone];
  checkRows(cast.length);
  const label = `${replaces ? "Keep" : "Remove"} the other ${others === 1 ? "character" : `${others} characters`}`;
  const hasChoice = isNewCast && others > 0 && other.length <= MOST_ROWS;
  return { cast, notices: sheet.notices, ...(hasChoice && { otherwise: { label, cast: other } }) };
}

/** Cells that come with their characters' names are merged by name. Others go in from `at`, as in a spreadsheet. */
export function castAfterPaste(text: string, at: Cell, project: Setting): Brought {
  const [sheet, cast] = [read(text, project.rules, true), [...matchedCast(project)]];
  if (hasField(sheet, "name")) return mergedByName(sheet, { rules: project.rules, cast });
  const all = columnsOf(cast, verdictOn(project.rules).about);
  const columns = sheet.columns.length > 0 ? columnNames(sheet) : all.slice(all.indexOf(at.column));
  // Under headings the engine leaves out an empty row, which here is a row of empty cells.
  const top = sheet.columns.length > 0 ? FIRST_ROW : 1;
  const byNumber = new Map(sheet.rows.map(({ number, cells }) => [number, cells]));
  const height = (sheet.rows.at(-1)?.number ?? 0) - top + 1;
  checkRows(at.index + height);
  const filled = columns.slice(0, sheet.rows[0]?.cells.length);
  for (let offset = 0; offset < height; offset++) {
    const pasted = filled.map((column, place) => [column, byNumber.get(top + offset)?.[place]?.text.trim() ?? ""]);
    cast[at.index + offset] = { ...cast[at.index + offset], ...Object.fromEntries(pasted) };
  }
  const overflows = sheet.rows.some(({ cells }) => cells.slice(columns.length).some(({ text }) => text.trim()));
  return { cast, notices: overflows ? ["What fell beyond the last column was left out."] : [] };
}
