import { absolute, pack, readQuery, unpack, writeQuery } from "../../games/links.ts";
import { asWriting, checkSize, type Project, type Writing } from "../project/project.ts";
import { starter } from "../project/starter.ts";

/** Browsers take far more, but mail and chat cut a long link. */
export const LONGEST_LINK = 16_000;

/** A link to these rules, or to all this writing. */
export async function shareLink(shared: Writing | Pick<Writing, "rules">): Promise<string> {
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
  const project = { ...writing, assets: {} };
  checkSize(project);
  return project;
}
