/** A project as a zip of plain files, which the command line plays and the workshop opens again. */
import { strToU8, unzipSync, type Zippable, zipSync } from "fflate";
import { decode } from "lanista";
import calls from "lanista/lanista.ink?raw";
import { type Brought, castFromSheet } from "../cast/bringing.ts";
import { castCsv, gridOf, isBlank, rowsUnderHeadings } from "../project/cast.ts";
import { verdictOn } from "../project/checked.ts";
import * as files from "../project/project.ts";
import { CALLS, type CastRow, MAIN, type Project } from "../project/project.ts";
import { builtInFile } from "../project/starter.ts";

const NAMED = { rules: "rules.toml", roster: "cast.csv" };
/** It says which layout the zip has. A zip without it, such as an author's own folder, has the first. */
const LABEL = "workshop.json";
const VERSION = 1;
/** For a zip, packed or unpacked. */
export const MOST_ZIP_BYTES = 2 * files.MOST_ASSET_BYTES;

const tagNaming = (kind: string) => new RegExp(`^[ \\t]*#[ \\t]*${kind}[ \\t]*:[ \\t]*([^#\\n]*[^#\\s])?`, "m");

/** The project with tags at the top of its story that name the rules and any cast, as the command line needs. */
export function withFileTags(project: Project): Project {
  let story = project.ink[MAIN] ?? "";
  for (const [kind, name] of Object.entries(NAMED)) {
    const tag = kind === "roster" && project.cast.every(isBlank) ? "" : `# ${kind}: ${name}`;
    if (tagNaming(kind).test(story)) story = story.replace(tagNaming(kind), tag);
    else if (tag) story = `${tag}\n${story}`;
  }
  return { ...project, ink: { ...project.ink, [MAIN]: story } };
}

/** `compiled` is left out if the story has a fault. */
export function zipOf(project: Project, compiled: string | undefined): Uint8Array<ArrayBuffer> {
  const texts = {
    ...project.ink,
    [CALLS]: calls,
    [LABEL]: `${JSON.stringify({ version: VERSION })}\n`,
    [NAMED.rules]: project.rules,
    [NAMED.roster]: castCsv(project, "all"),
    ...(compiled && { [`${MAIN}.json`]: compiled }),
  };
  const entries: Zippable = {};
  for (const [name, text] of Object.entries(texts)) entries[name] = strToU8(text);
  // Pictures and sounds are packed already.
  for (const [name, bytes] of Object.entries(project.assets)) entries[name] = [bytes, { level: 0 }];
  return zipSync(entries) as Uint8Array<ArrayBuffer>;
}

function unpacked(zip: Uint8Array): [name: string, bytes: Uint8Array][] {
  let [size, count] = [0, 0];
  const fits = () => size <= MOST_ZIP_BYTES && count <= 2 * files.MOST_FILES;
  let found: Record<string, Uint8Array>;
  try {
    found = unzipSync(zip, {
      filter({ name, originalSize }) {
        // Folders, and what a Mac or a version control system adds.
        if (/\/$|(^|\/)(\.[^./]|__MACOSX)/.test(name)) return false;
        [size, count] = [size + originalSize, count + 1];
        return fits();
      },
    });
  } catch {
    throw new Error("it is not a zip file, or it is damaged");
  }
  if (!fits()) throw new Error(`it holds more than ${files.MOST_FILES} files, or more than ${MOST_ZIP_BYTES >> 20} MB`);
  const entries = Object.entries(found);
  // To zip a folder puts its name before every file's.
  const folder = /^[^/]*\//.exec(entries[0]?.[0] ?? "")?.[0] ?? "";
  const cut = entries.every(([name]) => name.startsWith(folder)) ? folder.length : 0;
  return entries.map(([name, bytes]) => [name.slice(cut), bytes]);
}

function checkVersion(label: Uint8Array): void {
  let version: unknown;
  try {
    version = JSON.parse(decode(label)).version;
  } catch {
    version = undefined;
  }
  if (typeof version !== "number") throw new Error(`its ${LABEL} is damaged: take that file out, and try again`);
  if (version > VERSION) throw new Error("it comes from a later release of Lanista than this page");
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

/** A cast as the workshop writes one is taken cell for cell. The engine finds its way in any other. */
function castIn(csv: string, rules: string): Brought {
  if (!csv.trim()) return { cast: [], notices: [] };
  const { about } = verdictOn(rules);
  const cast = rowsUnderHeadings(gridOf(csv), about);
  const isWhole = (row: CastRow) => (about?.attributes ?? []).every((attribute) => Object.hasOwn(row, attribute));
  return cast?.every(isWhole) ? { cast, notices: [] } : castFromSheet(csv, { rules });
}

/** The project in a zip, and what was left out of it or guessed. */
export function projectIn(zip: Uint8Array): { project: Project; notices: string[] } {
  const found = new Map(unpacked(zip));
  const take = (isWanted: (name: string) => boolean) => {
    const taken = [...found].filter(([name]) => files.isFitName(name) && isWanted(name));
    for (const [name] of taken) found.delete(name);
    return taken;
  };
  for (const [, label] of take((name) => name === LABEL)) checkVersion(label);
  take((name) => name === CALLS || name.endsWith(".ink.json"));
  const ink = Object.fromEntries(take(files.isInk).map(([name, bytes]) => [name, decode(bytes)]));
  const main = mainOf(ink);
  const story = ink[main] ?? "";
  const tagged = (kind: keyof typeof NAMED) => tagNaming(kind).exec(story)?.[1];
  const textOf = (kind: keyof typeof NAMED) => {
    const [file] = take((name) => name === (tagged(kind) ?? NAMED[kind]));
    if (!file && tagged(kind)?.includes(".")) throw new Error(`its story names ${tagged(kind)}, which is not in it`);
    return file && decode(file[1]);
  };
  const rules = textOf("rules") ?? builtInFile(tagged("rules") ?? "published");
  const { cast, notices } = castIn(textOf("roster") ?? "", rules);
  const assets = Object.fromEntries(take(files.isAsset));
  const project = { rules, cast, ink: { [MAIN]: story, ...files.without(ink, main) }, assets };
  files.checkSize(project);
  const others = [...found.keys()].slice(0, 10).join(", ");
  return { project, notices: others ? [`Left out, as no part of a project: ${others}.`, ...notices] : notices };
}
