// Writes STORY.ink.json beside each story or, with --check, fails if one does not match its source.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { compile, sources } from "./stories.js";

const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;

for (const source of sources()) {
  const target = `${source}.json`;
  try {
    const json = compile(source);
    if (!check) {
      writeFileSync(target, json);
    } else if (!existsSync(target) || readFileSync(target, "utf8") !== json) {
      throw new Error(`${target} does not match its source: run "npm run build" in crates/cli/story`);
    }
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}
