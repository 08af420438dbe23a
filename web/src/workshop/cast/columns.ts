/** What is said, and can be done, about the cast's columns. */
import { field } from "../../shell/controls.ts";
import { h, note } from "../../shell/dom.ts";
import type { Listed } from "../editor/fault-list.ts";
import { openDialog } from "../part.ts";
import { cutOff, matchedCast, readColumns, withColumnRenamed } from "../project/cast.ts";
import { verdictOn } from "../project/checked.ts";
import type { Draft } from "../project/draft.ts";
import { without } from "../project/project.ts";

const listed = (names: string[], type: Intl.ListFormatType = "conjunction") =>
  new Intl.ListFormat("en-GB", { type }).format(names.map((name) => `\`${name}\``));

function rename(draft: Draft, from: string, to: string): void {
  const cast = withColumnRenamed(matchedCast(draft.project), from, to);
  draft.edit({ cast }, { label: `Renamed the column ${from} to ${to}` });
}

export function askColumnName(draft: Draft, column: string, signal: AbortSignal): void {
  const read = readColumns(verdictOn(draft.project.rules).about);
  const choices = read.filter((name) => name !== column && name !== "name");
  const take = (name: string) => {
    dialog.close();
    if (name && name !== column) rename(draft, column, name);
  };
  const box = h("input", { type: "text", value: column, autocomplete: "off" });
  const onsubmit = (event: Event) => {
    event.preventDefault();
    take(box.value.trim());
  };
  const dialog = openDialog(
    `Rename the column ${column}`,
    signal,
    note("The game reads the columns below. If the one that you choose has values, the two change places."),
    h(
      "div",
      { class: "row" },
      choices.map((name) => h("button", { type: "button", onclick: () => take(name) }, name)),
    ),
    h("form", { class: "row new-file", onsubmit }, field("Or another name", box), h("button", {}, "Rename")),
  );
}

/** Says which values may have lost their attribute, if any have. */
export function cutOffWords(draft: Draft): string | undefined {
  const { columns, vacant } = cutOff(draft.project);
  if (columns.length === 0 || vacant.length === 0) return undefined;
  const cause = `The rules have no ${listed(columns, "disjunction")}, so the cast’s values there are not used`;
  return `${cause}, and every character has the rules’ own ${listed(vacant)}.`;
}

/** A warning for as long as values are cut off, which every part shows. */
export function cutOffWarnings(draft: Draft, signal: AbortSignal): Listed[] {
  const text = cutOffWords(draft);
  if (!text) return [];
  const { columns, vacant } = cutOff(draft.project);
  const [[first = ""], [to = ""]] = [columns, vacant];
  const mend =
    columns.length === 1 && vacant.length === 1
      ? { label: `Rename it ${to}`, act: () => rename(draft, first, to) }
      : { label: `Rename ${first}`, act: () => askColumnName(draft, first, signal) };
  return [{ severity: "warning", place: "", text, mends: [mend] }];
}

export function removeUnreadColumns(draft: Draft): void {
  const { columns } = cutOff(draft.project);
  const cast = matchedCast(draft.project).map((row) => columns.reduce(without, row));
  draft.edit({ cast }, { label: `Removed the ${columns.length === 1 ? "column" : "columns"} ${columns.join(", ")}` });
}
