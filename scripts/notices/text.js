// Words the notices from each work's own licence files. Terms that many works share stand once.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licences under which we ship a work, best first. None asks more of our users than a notice. */
const ACCEPTED = ["MIT", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "ISC", "Zlib", "Unicode-3.0"];
const LICENCE_FILE = /^(licen[cs]e|copying|copyright|notice)/i;
/** The names of files that hold just one of the licences on offer. That of MPL in faer is for its SVD, which we do not link. */
const FILE_OF = { MIT: /-mit\b/i, "Apache-2.0": /-apache/i, others: /-(boost|cc0|mit0|mpl)/i };
const RULE = "=".repeat(78);

const read = (path) => readFileSync(path, "utf8").replaceAll("\r", "").trimEnd();
const APACHE = read(new URL("../../LICENSE-APACHE", import.meta.url));
/** Without our own name as the holder. */
const MIT = read(new URL("../../LICENSE-MIT", import.meta.url)).replace(/^.*?(?=Permission is hereby granted)/s, "");
const title = ({ name, version }) => (version ? `${name} ${version}` : name);

/** The licences that we take from an expression such as `(MIT OR Apache-2.0) AND Unicode-3.0`. */
function chosenLicences(work) {
  return String(work.license)
    .split(" AND ")
    .map((choice) => {
      const offered = choice.split(/ OR |[/()]/).map((name) => name.trim());
      const taken = ACCEPTED.find((name) => offered.includes(name));
      if (!taken) throw new Error(`${title(work)} is under ${work.license}, and we ship only ${ACCEPTED.join(", ")}`);
      return taken;
    });
}

/** Who made a work, for a licence that names no holder. */
function credits({ authors = [], repository }) {
  const named = authors.map((author) => `By ${author.replace(/ *[<(].*/, "")}`);
  return named.length === 0 && repository ? [`By the authors of ${repository}`] : named;
}

function licenceTexts(work) {
  const chosen = chosenLicences(work);
  const declined = Object.entries(FILE_OF).filter(([licence]) => !chosen.includes(licence));
  const files = (work.folder ? readdirSync(work.folder) : [])
    .filter((file) => LICENCE_FILE.test(file) && !declined.some(([, pattern]) => pattern.test(file)))
    .sort();
  const texts = files.map((file) => read(join(work.folder, file)));
  // Some crates only name the MIT licence. They get its usual terms, if there is someone to credit.
  const lacksTerms = chosen.join() === "MIT" && !texts.some((text) => text.includes("Permission is hereby granted"));
  if (lacksTerms && credits(work).length > 0) texts.push(MIT);
  if (texts.length > 0) return texts;
  // Unlike the others, this licence names no holder, so any copy of it serves.
  if (chosen.join() === "Apache-2.0") return [APACHE];
  throw new Error(`${title(work)} has no file with the text of ${chosen.join(" and ")}`);
}

/** Parts a licence into the lines that name its holders and the terms, where those are the usual ones. */
function holdersAndTerms(text) {
  if (/^\s*Apache License\s+Version 2\.0/.test(text))
    return { holders: text.match(/Copyright (\(c\) )?\d.*/g) ?? [], terms: APACHE };
  const start = text.indexOf("Permission is hereby granted");
  const heading = text.slice(0, Math.max(start, 0)).split("\n");
  if (start < 0 || heading.length > 10) return { holders: [], terms: text };
  return { holders: heading.filter((line) => line.trim()), terms: text.slice(start) };
}

/** The notices that must travel with a copy of these works. It throws if one may not be shipped. */
export function notices(works) {
  const sections = new Map();
  const byTitle = new Map(works.map((work) => [title(work), work]));
  for (const name of [...byTitle.keys()].sort()) {
    const work = byTitle.get(name);
    for (const { holders, terms } of licenceTexts(work).map(holdersAndTerms)) {
      const credited = holders.length > 0 ? holders : credits(work);
      const words = terms.replace(/\s+/g, " ");
      if (!sections.has(words)) sections.set(words, { terms, credits: [] });
      sections.get(words).credits.push(name, ...credited.map((line) => `    ${line.trim()}`));
    }
  }
  const body = [...sections.values()].map(({ credits, terms }) => `${RULE}\n${credits.join("\n")}\n\n${terms}\n`);
  return [
    "Lanista is under the MIT licence or the Apache License 2.0, at your option.",
    "It includes the works below. Each list of works is followed by their terms.\n",
    ...body,
  ].join("\n");
}

/** The same as a JavaScript comment, in ASCII, that minifiers keep. */
export function noticesComment(works) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const text = notices(works).replaceAll("*/", "* /").replaceAll("\u00a9", "(c)");
  return `/*! ${text.replace(/[^\t\n -~]/g, escaped)}*/`;
}
