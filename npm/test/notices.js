// What notices must say, found without the scripts that write them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { repository } from "./browser.js";

export const ENGINE_TERMS = [
  "The Rust standard library",
  "Copyright (c) 2015 Andrew Gallant",
  "Permission is hereby granted, free of charge",
  "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION",
  "WHATWG (Apple, Google, Mozilla, Microsoft)",
];
export const STORY_TERMS = ["\ndompurify ", "Cure53", "\ninkjs ", "inkle Ltd."];

/** The crates whose source files a compiled module names. */
export function cratesNamedIn(module) {
  const bytes = readFileSync(repository(`npm/dist/${module}`), "latin1");
  const paths = [...bytes.matchAll(/registry\/src\/[^/]+\/([\w-]+?)-(\d+\.\d+\.\d+[^/]*)\/src\//g)];
  const crates = new Set(paths.map(([, name, version]) => `\n${name} ${version}\n`));
  assert.ok(crates.size > 3, `${module} names too few crates to judge by`);
  return [...crates];
}

export function assertCredits(text, expected) {
  const missing = expected.filter((words) => !text.includes(words));
  assert.deepEqual(missing, []);
}
