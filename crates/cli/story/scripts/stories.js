// Finds and compiles the stories that the program and its tests carry.

import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Compiler, CompilerOptions } from "inkjs/full";

const home = fileURLToPath(new URL("..", import.meta.url));
const fixtures = join(home, "..", "tests", "fixtures", "stories");

export const circus = join(home, "circus.ink");

/** The main file of each story. */
export function sources() {
  const tested = readdirSync(fixtures).filter((name) => name.endsWith(".ink"));
  return [circus, ...tested.map((name) => join(fixtures, name))];
}

/**
 * The JSON of a story. A warning is a failure: ink only warns of a loose end.
 * @param {string} path
 */
export function compile(path) {
  /** @type {string[]} */
  const problems = [];
  const files = {
    /** @param {string} name */
    ResolveInkFilename: (name) => join(name === "lanista.ink" ? home : dirname(path), name),
    /** @param {string} file */
    LoadInkFileContents: (file) => readFileSync(file, "utf8"),
  };
  /** @param {string} message */
  const note = (message) => problems.push(message);
  const options = new CompilerOptions(basename(path), [], false, note, files);
  let json;
  try {
    json = new Compiler(readFileSync(path, "utf8"), options).Compile().ToJson();
  } catch (error) {
    problems.push(String(error));
  }
  if (!json || problems.length > 0) {
    throw new Error(`${path} does not compile cleanly:\n${problems.join("\n")}`);
  }
  return `${json}\n`;
}
