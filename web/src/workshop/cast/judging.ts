import { LanistaError, roster } from "lanista";
import { asSentence } from "../../shell/explain.ts";
import { type Listed, sentence } from "../editor/fault-list.ts";
import { castCsv, cellOf, FIRST_ROW, isBlank, MOVES, readCast, type Setting } from "../project/cast.ts";
import { verdictOn } from "../project/checked.ts";
import type { Cell } from "./grid.ts";

export interface Judgement {
  /** Of the characters, if they can fight. */
  names: string[];
  faults: (Listed & { cell?: Cell })[];
}

/** What the engine finds wrong with the cast, cell by cell and then as a whole. */
export function judge(setting: Setting): Judgement {
  const { rules, about } = verdictOn(setting.rules);
  if (!about) return { names: [], faults: [{ severity: "error", place: "Rules", text: "Mend their fault first." }] };
  if (setting.cast.every(isBlank)) return { names: [], faults: [] };
  const faults: Judgement["faults"] = [];
  const readings = readCast(setting);
  for (const [index, row] of setting.cast.entries()) {
    const { skipped, cells } = readings.get(index) ?? { skipped: "it is taken for a total, or for headings" };
    const place = `Row ${index + FIRST_ROW}`;
    if (skipped && !isBlank(row)) {
      const text = `This row is left out of the game, since ${skipped}.`;
      faults.push({ severity: "warning", place, text, cell: { index, column: "name" } });
    }
    for (const [column, { fault }] of skipped ? [] : (cells ?? [])) {
      const cell = { index, column };
      if (fault) faults.push({ severity: "error", place: `${place}, ${column}`, text: asSentence(fault), cell });
    }
  }
  const unread = setting.cast.findIndex(
    (row, index) => cellOf(row, MOVES).trim() && readings.get(index)?.cells.has(MOVES) === false,
  );
  if (unread >= 0 && about.version === 2) {
    const text = `This column is not used, since no cell of it is a list of the rules’ moves, such as \`${about.moves.slice(0, 2).join(", ")}\`.`;
    faults.push({
      severity: "warning",
      place: `Row ${unread + FIRST_ROW}, ${MOVES}`,
      text,
      cell: { index: unread, column: MOVES },
    });
  }
  if (faults.some(({ severity }) => severity === "error")) return { names: [], faults };
  try {
    return { names: roster(castCsv(setting), rules).map(({ name }) => name), faults };
  } catch (error) {
    if (!(error instanceof LanistaError)) throw error;
    return { names: [], faults: [{ severity: "error", place: "", text: sentence(error.toJSON()) }, ...faults] };
  }
}
