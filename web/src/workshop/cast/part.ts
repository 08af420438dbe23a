import type { TextFile } from "lanista";
import { checkKind, worded } from "lanista/internal";
import { isWorkbook, sheets } from "lanista/workbook";
import { button, type Child, fill, h, row } from "../../shell/dom.ts";
import { explain } from "../../shell/explain.ts";
import { playerChoice } from "../answers/player.ts";
import { faultList, type Listed, sentence } from "../editor/fault-list.ts";
import { fileButton, onDrop, withFile } from "../files.ts";
import { bar, type Part, split } from "../part.ts";
import { cellOf, cutOff, FIRST_ROW, MOST_ROWS, matchedCast, readCast } from "../project/cast.ts";
import { verdictOn } from "../project/checked.ts";
import type { Draft } from "../project/draft.ts";
import { beforeStep } from "../project/history.ts";
import type { Step } from "../project/project.ts";
import { type Brought, castAfterPaste, castFromSheet } from "./bringing.ts";
import { askColumnName, cutOffWarnings, removeUnreadColumns } from "./columns.ts";
import { type Cell, Grid } from "./grid.ts";
import { judge } from "./judging.ts";
import { matches } from "./matches.ts";
import { inkAfterRenaming } from "./renaming.ts";
import { tuning } from "./tuning.ts";

export function castPart(draft: Draft, signal: AbortSignal): Part {
  const cast = () => matchedCast(draft.project);
  /** The cell whose keystrokes are one step of the history: what it held before them, and that step. */
  let typing: (Cell & { was: string; step: Step | undefined }) | undefined;
  const lastStep = () => draft.project.history.done.at(-1);
  const stillTyping = () => (typing && typing.step === lastStep() ? typing : undefined);
  const said = h("div", { class: "stack said", role: "status" });
  const say = (...lines: Child[]) =>
    fill(
      said,
      lines.map((line) => (typeof line === "string" ? h("p", {}, worded(line)) : line)),
    );
  // What was said is about the cast as it was.
  draft.watch({ edited: () => say() }, signal);

  function typed({ index, column }: Cell, text: string): void {
    const last = stillTyping();
    const joins = last?.index === index && last.column === column;
    const was = joins ? last.was : cellOf(cast()[index], column);
    draft.edit({ cast: cast().with(index, { ...cast()[index], [column]: text }) }, { joins });
    typing = { index, column, was, step: lastStep() };
  }

  /** A new name follows its character into the story, once it has been typed in full. */
  function leftCell(): void {
    const last = stillTyping();
    typing = undefined;
    if (last?.column !== "name") return;
    const [from, to] = [last.was.trim(), cellOf(cast()[last.index], "name").trim()];
    const ink = inkAfterRenaming(draft.project, from, to);
    if (!ink) return;
    draft.edit({ ink }, { joins: true });
    say(`The story’s calls and tags now name ${to} in place of ${from}.`);
  }

  function bring(what: string, label: string, read: () => Brought): void {
    try {
      const { cast, notices, otherwise } = read();
      draft.edit({ cast }, { label });
      const other = otherwise && button(otherwise.label, () => bring(what, label, () => ({ ...otherwise, notices })));
      const count = h("p", {}, `The cast now has ${cast.length} ${cast.length === 1 ? "row" : "rows"}.`);
      say(row(count, other), ...notices);
    } catch (error) {
      say(h("p", { class: "problem" }, `${what} was not used. ${explain(error)}`));
    }
  }

  function addRow(): void {
    const { length } = cast();
    if (length < MOST_ROWS) draft.edit({ cast: [...cast(), {}] });
    else say(`A cast can have at most ${MOST_ROWS} characters.`);
    grid.focus({ index: length, column: "name" });
  }

  function removeRow(index: number): void {
    const name = cellOf(cast()[index], "name").trim() || `row ${index + FIRST_ROW}`;
    draft.edit({ cast: cast().toSpliced(index, 1) }, { label: `Removed ${name} from the cast` });
    addButton.focus();
    grid.focus({ index: Math.max(0, index - 1), column: "name" });
  }

  function useSheet(name: string, { csv, notices }: { csv: TextFile; notices: string[] }): void {
    bring(name, `Filled the cast from ${name}`, () => {
      const brought = castFromSheet(csv, draft.project.rules);
      return { ...brought, notices: [...notices, ...brought.notices] };
    });
  }

  const open = ([file]: File[]) =>
    withFile(file, async (bytes, name) => {
      checkKind(bytes, name, "a roster");
      if (!isWorkbook(bytes)) return useSheet(name, { csv: bytes, notices: [] });
      const found = await sheets(bytes, verdictOn(draft.project.rules).about);
      if (found.length === 1 && found[0]) return useSheet(name, found[0]);
      const choices = found.map((sheet) => button(sheet.name, () => useSheet(sheet.name, sheet)));
      say(`${found.length} sheets of ${name} could be the cast. Which is it?`, row(choices));
    });

  const grid = new Grid({
    typed,
    left: leftCell,
    pasted: (cell, text) =>
      bring("What you pasted", "Pasted into the cast", () => castAfterPaste(text, cell, draft.project)),
    removed: removeRow,
    wantsRow: addRow,
    wantsName: (column) => askColumnName(draft, column, signal),
  });
  const addButton = button("Add a character", addRow);
  const dropButton = button("Remove unused columns", () => {
    removeUnreadColumns(draft);
    addButton.focus();
  });
  const faults = faultList();
  let found: Listed[] = [];
  const player = playerChoice();
  const odds = matches(draft, signal, player, { changed: refresh, faulted: listFaults });
  const tuner = tuning(draft, signal, player, (tuned) => {
    draft.edit({ cast: tuned }, { label: "Tuned the foes" });
    say("The tuned foes are in the table. Undo puts them back as they were.");
  });

  /** Some faults, such as a division by one character's 0, show only when the bouts are solved. */
  function listFaults(): void {
    const fault = odds.fault();
    const place = fault?.line ? `Rules, line ${fault.line}` : "";
    faults.show(fault ? [{ severity: "error", place, text: sentence(fault) }, ...found] : found);
  }

  function refresh(): void {
    const { project } = draft;
    const { rules, about } = verdictOn(project.rules);
    const { names, faults: judged } = judge(project);
    grid.show(cast(), about, readCast(project));
    dropButton.hidden = cutOff(project).columns.length === 0;
    const linked = judged.map(({ cell, ...fault }) => ({ ...fault, goTo: cell && (() => grid.focus(cell)) }));
    found = [...linked, ...cutOffWarnings(draft, signal)];
    tuner.refresh(about, names);
    if (about && names.length > 0) odds.refresh(rules, about, names);
    else odds.suspend(judged.length > 0 ? "There is a fault, so there is nothing to solve yet." : "Add a character.");
    listFaults();
  }

  /** Goes to the first cell that the step changed, which the step that would reverse it knows. */
  function reveal(reverse: Step): void {
    const [now, then] = [cast(), matchedCast(beforeStep(draft.project, reverse))];
    for (const [index, character] of now.entries()) {
      const differs = (column: string) => cellOf(character, column) !== cellOf(then[index], column);
      const column = Object.keys({ ...then[index], ...character }).find(differs);
      if (!column) continue;
      grid.focus({ index, column });
      return;
    }
  }

  const tools = bar(addButton, fileButton("Fill from a file", ".csv,.tsv,.txt,.xlsx,.ods", open), dropButton);
  const element = split(
    "Cast",
    [tools, h("div", { class: "cast-room" }, grid.element), said, faults.element],
    [odds.element, tuner.controls, tuner.result],
  );
  onDrop(element, open);
  const rest = () => {
    leftCell();
    odds.suspend("");
    tuner.rest();
  };
  return { element, refresh, rest, reveal };
}
