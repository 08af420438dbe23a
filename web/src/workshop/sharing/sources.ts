/** A project as a zip of plain files, which the command line plays and the workshop opens again. */
import { strToU8, type Zippable, zipSync } from "fflate";
import { decode } from "lanista";
import { textOf } from "lanista/internal";
import calls from "lanista/lanista.ink?raw";
import { isWorkbook, sheets } from "lanista/workbook";
import { type Brought, castFromSheet } from "../cast/bringing.ts";
import { isBlank, wholeCastCsv } from "../project/cast.ts";
import { verdictOn } from "../project/checked.ts";
import * as files from "../project/project.ts";
import { CALLS, MAIN, type Project, SOURCE_NAMES } from "../project/project.ts";
import { builtInFile, newProject } from "../project/starter.ts";
import { tagIn, withoutTags, withTag } from "../project/tags.ts";
import { unpacked } from "./zip.ts";

/** It says which layout the zip has. A zip without it, such as an author's own folder, has the first. */
const LABEL = "workshop.json";
const VERSION = 1;
const ENDINGS = { rules: /\.toml$/i, roster: /\.(csv|tsv|xlsx|ods)$/i };

const withStory = (project: Project, story: string) => ({ ...project, ink: { ...project.ink, [MAIN]: story } });

/** The project with the tag by which readers' places outlast a new title or a rewrite. The author's own comes first. */
export function withIfid(project: Project): Project {
  const story = project.ink[MAIN] ?? "";
  return tagIn(story, "ifid") ? project : withStory(project, withTag(story, "ifid", project.ifid));
}

/** The same, with the tags that name the rules and any cast, as the command line needs. */
export function withFileTags(project: Project): Project {
  const story = withoutTags(withIfid(project).ink[MAIN] ?? "", "roster", "sheet");
  const ruled = withTag(story, "rules", SOURCE_NAMES.rules);
  return withStory(project, project.cast.every(isBlank) ? ruled : withTag(ruled, "roster", SOURCE_NAMES.roster));
}

/** `compiled` is left out if the story has a fault. */
export function zipOf(project: Project, compiled: string | undefined): Uint8Array<ArrayBuffer> {
  const texts = {
    ...project.ink,
    [CALLS]: calls,
    [LABEL]: `${JSON.stringify({ version: VERSION, name: project.name })}\n`,
    [SOURCE_NAMES.rules]: project.rules,
    [SOURCE_NAMES.roster]: wholeCastCsv(project),
    ...(compiled && { [`${MAIN}.json`]: compiled }),
  };
  const entries: Zippable = {};
  for (const [name, text] of Object.entries(texts)) entries[name] = strToU8(text);
  // Pictures and sounds are packed already.
  for (const [name, bytes] of Object.entries(project.assets)) entries[name] = [bytes, { level: 0 }];
  return zipSync(entries) as Uint8Array<ArrayBuffer>;
}

/** Checks the label's version, and gives the project's name if it has one. */
function readLabel(label: Uint8Array): string | undefined {
  let version: unknown;
  let name: unknown;
  try {
    ({ version, name } = JSON.parse(decode(label)));
  } catch {
    version = undefined;
  }
  if (typeof version !== "number") throw new Error(`its ${LABEL} is damaged: take that file out, and try again`);
  if (version > VERSION) throw new Error("it comes from a later release of Lanista than this page");
  return (typeof name === "string" && name.trim().slice(0, files.LONGEST_TITLE)) || undefined;
}

/** `story.ink`, or else the one ink file that no other includes. */
function mainOf(ink: Record<string, string>): string {
  const included = Object.values(ink).flatMap((text) => text.match(/(?<=^\s*INCLUDE\s+)\S.*\.ink/gm) ?? []);
  const roots = MAIN in ink ? [MAIN] : Object.keys(ink).filter((name) => !included.includes(name));
  if (roots.length === 1 && roots[0]) return roots[0];
  throw new Error(
    roots.length === 0 ? "it has no ink story in it" : `it has several stories: name the main one ${MAIN}`,
  );
}

async function castIn(file: Uint8Array, rules: string, sheetName: string | undefined): Promise<Brought> {
  if (!isWorkbook(file)) return decode(file).trim() ? castFromSheet(file, rules) : { cast: [], notices: [] };
  const [sheet, ...others] = await sheets(file, { ...verdictOn(rules).about, name: sheetName });
  const { cast, notices } = castFromSheet(sheet?.csv ?? "", rules);
  const choice = `The cast is the sheet \`${sheet?.name}\`. For another, use Fill from a file, under Cast.`;
  return { cast, notices: [...(others.length > 0 ? [choice] : []), ...(sheet?.notices ?? []), ...notices] };
}

/** The project in a zip, and what was left out of it or guessed. */
export async function projectIn(zip: Uint8Array): Promise<{ project: Project; notices: string[] }> {
  const found = unpacked(zip);
  const take = (isWanted: (name: string) => boolean) => {
    const taken = [...found].filter(([name]) => files.isFitName(name) && isWanted(name));
    for (const [name] of taken) found.delete(name);
    return taken;
  };
  const labels = take((name) => name === LABEL);
  const [name] = labels.map(([, label]) => readLabel(label));
  take((name) => name === CALLS || name.endsWith(".ink.json"));
  const ink = Object.fromEntries(take(files.isInk).map(([name, bytes]) => [name, textOf(bytes, name, "an ink story")]));
  const main = mainOf(ink);
  const story = ink[main] ?? "";

  /** The file that the story's tag names. With no tag, it is the one with the usual name, or the only one of its kind. */
  function source(kind: keyof typeof SOURCE_NAMES) {
    const tagged = tagIn(story, kind)?.value.normalize().replaceAll("\\", "/").replace(/^\.\//, "");
    const names = [...found.keys()];
    const ofKind = tagged ? [] : names.filter((name) => ENDINGS[kind].test(name));
    const stem = (name: string) => name.replace(/\.\w+$/, "").toLowerCase();
    const wanted =
      names.find((name) => name.toLowerCase() === (tagged ?? SOURCE_NAMES[kind]).toLowerCase()) ??
      ofKind.find((name) => ofKind.length === 1 || stem(name) === stem(SOURCE_NAMES[kind]));
    if (!wanted && tagged?.includes(".")) throw new Error(`its story names ${tagged}, which is not in it`);
    return take((name) => name === wanted)[0];
  }
  const [ruleFile, castFile] = [source("rules"), source("roster")];
  const rules = ruleFile
    ? textOf(ruleFile[1], ruleFile[0], "a rule file")
    : builtInFile(tagIn(story, "rules")?.value ?? "published");
  // The workshop's own sheet holds no surprise, and the Cast says what there is to say of it.
  const { cast, notices } =
    labels.length > 0 && castFile?.[0] === SOURCE_NAMES.roster
      ? { ...castFromSheet(castFile[1], rules, false), notices: [] }
      : await castIn(castFile?.[1] ?? new Uint8Array(), rules, tagIn(story, "sheet")?.value);

  // The project now holds what these tags name, and they are written again when it is downloaded.
  const own = withoutTags(story, "rules", "roster", "sheet");
  const ifid = tagIn(own, "ifid");
  const isAdded = labels.length > 0 && ifid?.line === 1;
  const writing = {
    rules,
    cast,
    ink: { [MAIN]: isAdded ? withoutTags(own, "ifid") : own, ...files.without(ink, main) },
  };
  const assets = Object.fromEntries(take(files.isAsset));
  const project = { ...newProject(writing), assets, name, ...(ifid && { ifid: ifid.value }) };
  files.checkSize(project);
  const others = [...found.keys()].slice(0, 10).join(", ");
  return { project, notices: others ? [`Left out, as no part of a project: ${others}.`, ...notices] : notices };
}
