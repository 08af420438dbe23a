import { decode, LanistaError, roster, rosterNotices } from "lanista";
import { isWorkbook, type Sheet, sheets } from "lanista/workbook";
import { drawTable } from "../../balance/reports.ts";
import { button, type Child, fill, h, note, panel, row } from "../../shell/dom.ts";
import { explain } from "../../shell/explain.ts";
import { faultList, type Listed } from "../editor/fault-list.ts";
import { fileButton, onDrop, withFile } from "../files.ts";
import { live } from "../live.ts";
import { bar, type Part, split } from "../part.ts";
import { castCsv, cellOf, columnsOf, isBlank, MOST_ROWS, readColumns, unfilledCells } from "../project/cast.ts";
import { verdictOn } from "../project/checked.ts";
import type { Draft } from "../project/draft.ts";
import type { CastRow } from "../project/project.ts";
import { type Brought, castAfterPaste, castFromSheet } from "./bringing.ts";
import { type Cell, cellsNamedIn, Grid } from "./grid.ts";
import { inkAfterRenaming } from "./renaming.ts";
import { tuning } from "./tuning.ts";

const MOST_UNDONE = 100;
const HELP =
  "Type, or paste cells from a spreadsheet. An empty cell takes the value shown in grey, from the rules: " +
  "[you] for the first row, and [foe] for the rest.";
const UNFILLED = "Fill in the marked cells, or give the rules fighters of their own, under `[you]` and `[foe]`.";

export function castPart(draft: Draft, signal: AbortSignal): Part {
  /** Each cast that can be gone back to, with any name that has been changed in the story since. */
  const earlier: { cast: readonly CastRow[]; renamed?: [from: string, to: string] }[] = [];
  /** The cell whose keystrokes are being undone as one. */
  let typingIn = "";
  const said = h("div", { class: "stack said", role: "status" });
  const say = (...lines: Child[]) =>
    fill(
      said,
      lines.map((line) => (typeof line === "string" ? h("p", {}, line) : line)),
    );

  function change(cast: readonly CastRow[], cell = ""): void {
    if (!cell || cell !== typingIn) earlier.push({ cast: draft.project.cast });
    earlier.splice(0, earlier.length - MOST_UNDONE);
    typingIn = cell;
    say();
    draft.edit({ cast });
  }

  function undo(): void {
    const { cast, renamed } = earlier.pop() ?? {};
    typingIn = "";
    if (!cast) return;
    const ink = renamed && inkAfterRenaming({ ...draft.project, cast }, renamed[1], renamed[0]);
    draft.edit(ink ? { cast, ink } : { cast });
    say("Undone.");
  }

  /** A new name follows its character into the story, once it has been typed in full. */
  function leftCell({ index }: Cell): void {
    const last = typingIn ? earlier.at(-1) : undefined;
    typingIn = "";
    if (!last) return;
    const [from = "", to = ""] = [last.cast, draft.project.cast].map((cast) => cellOf(cast[index], "name").trim());
    const ink = inkAfterRenaming(draft.project, from, to);
    if (!ink) return;
    last.renamed = [from, to];
    draft.edit({ ink });
    say(`The story’s calls now name ${to} in place of ${from}.`);
  }

  function bring(what: string, read: () => Brought): void {
    try {
      const { cast, notices } = read();
      change(cast);
      say(`The cast now has ${cast.length} ${cast.length === 1 ? "row" : "rows"}.`, ...notices);
    } catch (error) {
      say(h("p", { class: "problem" }, `${what} was not used. ${explain(error)}`));
    }
  }

  function addRow(): void {
    const { cast } = draft.project;
    if (cast.length < MOST_ROWS) change([...cast, {}]);
    else say(`A cast can have at most ${MOST_ROWS} characters.`);
    grid.focus({ index: cast.length, column: "name" });
  }

  function useSheet(name: string, { csv, notices }: Omit<Sheet, "name">): void {
    bring(name, () => {
      const brought = castFromSheet(csv, draft.project);
      return { ...brought, notices: [...notices, ...brought.notices] };
    });
  }

  const open = ([file]: File[]) =>
    withFile(file, async (bytes, name) => {
      if (!isWorkbook(bytes)) return useSheet(name, { csv: decode(bytes), notices: [] });
      const found = await sheets(bytes, { attributes: verdictOn(draft.project.rules).about?.attributes });
      if (found.length === 1 && found[0]) return useSheet(name, found[0]);
      const choices = found.map((sheet) => button(sheet.name, () => useSheet(sheet.name, sheet)));
      say(`${found.length} sheets of ${name} could be the cast. Which is it?`, row(choices));
    });

  function dropUnread(): void {
    const read = readColumns(verdictOn(draft.project.rules).about);
    const kept = (character: CastRow) => Object.entries(character).filter(([column]) => read.includes(column));
    change(draft.project.cast.map((character) => Object.fromEntries(kept(character))));
    undoButton.focus();
  }

  const grid = new Grid({
    typed({ index, column }, text) {
      const { cast } = draft.project;
      change(cast.with(index, { ...cast[index], [column]: text }), `${index} ${column}`);
    },
    left: leftCell,
    pasted: (cell, text) => bring("What you pasted", () => castAfterPaste(text, cell, draft.project)),
    removed(index) {
      change(draft.project.cast.toSpliced(index, 1));
      addButton.focus();
      grid.focus({ index: Math.max(0, index - 1), column: "name" });
    },
    wantsRow: addRow,
  });
  const [addButton, undoButton] = [button("Add a character", addRow), button("Undo", undo)];
  const dropButton = button("Remove unused columns", dropUnread);
  const faults = faultList();
  const odds = live("balance", signal, drawTable);
  const tuner = tuning(draft, signal, (cast) => {
    change(cast);
    say("The tuned foes are in the table. Undo puts them back as they were.");
    undoButton.focus();
  });

  function blame(cells: Cell[], text: string): { names: []; fault: Listed } {
    grid.mark(cells);
    const goTo = () => cells[0] && grid.focus(cells[0]);
    return { names: [], fault: { severity: "error", place: cells[0] ? "Go there" : "", goTo, text } };
  }

  /** The names of the cast if it is sound, and otherwise why it is not. */
  function judge(csv: string): { names: string[]; fault?: Listed } {
    const { rules, about } = verdictOn(draft.project.rules);
    grid.mark([]);
    if (!about) return { names: [], fault: { severity: "error", place: "Rules", text: "Mend their fault first." } };
    if (draft.project.cast.every(isBlank)) return { names: [] };
    const unfilled = unfilledCells(draft.project.cast, about);
    if (unfilled.length > 0) return blame(unfilled, UNFILLED);
    try {
      const [text] = rosterNotices(csv, rules);
      const names = roster(csv, rules).map(({ name }) => name);
      return { names, fault: text ? { severity: "warning", place: "", text } : undefined };
    } catch (error) {
      if (!(error instanceof LanistaError)) throw error;
      return blame(cellsNamedIn(error.reason, readColumns(about)), explain(error));
    }
  }

  function refresh(): void {
    const { cast } = draft.project;
    const [{ rules, about }, csv] = [verdictOn(draft.project.rules), castCsv(draft.project)];
    grid.show(cast, about);
    undoButton.ariaDisabled = String(earlier.length === 0);
    dropButton.hidden = !about || columnsOf(cast, about).length === readColumns(about).length;
    const { names, fault } = judge(csv);
    faults.show(fault ? [fault] : []);
    tuner.refresh(about, names);
    if (names.length > 0) odds.ask({ csv, rules });
    else odds.suspend(fault ? "There is a fault, so there is nothing to solve yet." : "Add a character.");
  }

  const tools = bar(
    addButton,
    fileButton("Fill from a file", ".csv,.tsv,.txt,.xlsx,.ods", open),
    undoButton,
    dropButton,
  );
  const sheet = h("div", { class: "cast-room" }, grid.element, note(HELP), tuner.controls);
  const element = split(
    "Cast",
    [tools, sheet, said, faults.element],
    [tuner.result, panel("Who beats whom", odds.element)],
  );
  onDrop(element, open);
  const rest = () => {
    odds.suspend("");
    tuner.rest();
  };
  return { element, refresh, rest };
}
