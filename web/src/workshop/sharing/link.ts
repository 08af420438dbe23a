import { LanistaError, publishable, readSheet } from "lanista";
import { absolute, pack, readQuery, unpack, writeQuery } from "../../games/links.ts";
import { castCsv, isBlank } from "../project/cast.ts";
import { verdictOn } from "../project/checked.ts";
import { asWriting, checkSize, type Project, type Writing } from "../project/project.ts";
import { newProject, starter } from "../project/starter.ts";

/** Browsers take far more, but mail and chat cut a long link. */
export const LONGEST_LINK = 16_000;

type Shared = Writing | Pick<Writing, "rules">;

/** The rules and the cast as they would be published, unless they have a fault. */
export function withoutNotes(shared: Shared): Shared | undefined {
  const csv = "cast" in shared && !shared.cast.every(isBlank) ? castCsv(shared) : undefined;
  try {
    const { rules = "", roster } = publishable({ rules: verdictOn(shared.rules).rules, roster: csv });
    if (!roster) return { ...shared, rules };
    const { columns, rows } = readSheet(roster, { rules });
    const cast = rows.map(({ cells }) =>
      Object.fromEntries(columns.map(({ heading }, index) => [heading, cells[index]?.value ?? ""])),
    );
    return { ...shared, rules, cast };
  } catch (error) {
    if (error instanceof LanistaError) return undefined;
    throw error;
  }
}

/** A link to these rules, or to all this writing. */
export async function shareLink(shared: Shared): Promise<string> {
  const part = "ink" in shared ? "story" : "rules";
  return absolute(`#/workshop/${part}?${writeQuery({ data: await pack(JSON.stringify(shared)) })}`);
}

/** Rules that come alone are given the starter's cast and story. */
export async function readShareLink(query: string): Promise<Project> {
  const text = await unpack(readQuery(query).get("data") ?? "");
  let writing: Writing | undefined;
  try {
    const shared = JSON.parse(text);
    writing = typeof shared.rules === "string" ? asWriting({ ...starter(shared.rules), ...shared }) : undefined;
  } catch {
    writing = undefined;
  }
  if (!writing) throw new Error("the link does not hold a rule file or a project");
  const project = newProject(writing);
  checkSize(project);
  return project;
}
