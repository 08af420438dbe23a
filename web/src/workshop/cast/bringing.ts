/** A cast from outside: pasted from a spreadsheet, or read from a file. */
import { LanistaError, roster, rosterNotices } from "lanista";
import { cellOf, columnsOf, gridOf, MOST_ROWS, rowsUnderHeadings } from "../project/cast.ts";
import { verdictOn } from "../project/checked.ts";
import type { CastRow, Writing } from "../project/project.ts";
import type { Cell } from "./grid.ts";

export interface Brought {
  cast: CastRow[];
  /** What was skipped, guessed or ignored. */
  notices: string[];
}

/** The engine finds its way in an untidy sheet. One that it refuses is taken as it is, to be mended in the table. */
export function castFromSheet(csv: string, { rules: text }: Pick<Writing, "rules">): Brought {
  const { rules, about } = verdictOn(text);
  const grid = gridOf(csv);
  const top = grid.findIndex((cells) => cells.some((cell) => cell.toLowerCase() === "name"));
  const written = top < 0 ? undefined : rowsUnderHeadings(grid.slice(top), about);
  try {
    const cast = roster(csv, rules).map(({ name, fighter, habit }): CastRow => {
      const own = written?.find((row) => cellOf(row, "name") === name);
      const scores = Object.entries(fighter).map(([attribute, value]) => [attribute, String(value)]);
      return { name, habit: habit ?? "", target: cellOf(own, "target"), ...Object.fromEntries(scores) };
    });
    return { cast, notices: rosterNotices(csv, rules) };
  } catch (error) {
    if (!(error instanceof LanistaError) || !written) throw error;
    return { cast: written, notices: [] };
  }
}

/** Cells that come with their headings are a whole cast. Others go in from `at`, rightward and down. */
export function castAfterPaste(text: string, at: Cell, project: Writing): Brought {
  const { about } = verdictOn(project.rules);
  const grid = gridOf(text, text.includes("\t") ? "\t" : undefined);
  if (grid.length > 1 && rowsUnderHeadings(grid, about)) return castFromSheet(text, project);
  if (at.index + grid.length > MOST_ROWS) throw new Error(`a cast can have at most ${MOST_ROWS} characters`);
  const all = columnsOf(project.cast, about);
  const columns = all.slice(all.indexOf(at.column));
  const cast = [...project.cast];
  for (const [offset, cells] of grid.entries()) {
    const pasted = columns.slice(0, cells.length).map((column, index) => [column, cells[index] ?? ""]);
    cast[at.index + offset] = { ...cast[at.index + offset], ...Object.fromEntries(pasted) };
  }
  const overflows = grid.some((cells) => cells.slice(columns.length).some(Boolean));
  return { cast, notices: overflows ? ["What fell beyond the last column was left out."] : [] };
}
