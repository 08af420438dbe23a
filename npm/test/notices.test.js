import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { publish } from "lanista/publish";
import { twineScript } from "lanista/twine";
import { notices, noticesComment } from "../../scripts/notices/text.js";
import { repository, scratchFolder } from "./browser.js";
import { assertCredits, cratesNamedIn, ENGINE_TERMS, STORY_TERMS } from "./notices.js";

const read = (name) => readFileSync(repository(name), "utf8");
const engine = [...cratesNamedIn("lanista.wasm"), ...ENGINE_TERMS];

test("the package has the notices of both modules and of the story player", () => {
  assertCredits(read("npm/dist/NOTICES.txt"), [...engine, ...cratesNamedIn("lanista-workbook.wasm"), ...STORY_TERMS]);
});

test("each single file has the notices of what is inside it", async () => {
  assertCredits(read("npm/dist/lanista.js"), engine);
  assertCredits(await twineScript({ roster: "name,strength,constitution,dexterity\nAnn,5,10,10" }), engine);
  const story = await publish({ ink: read("crates/cli/tests/fixtures/stories/bridge.ink.json") });
  assertCredits(story, [...engine, ...STORY_TERMS]);
});

test("a program has the notices of its own system", () => {
  const words = (target) => [repository("scripts/notices/crate.js"), "lanista-cli", target];
  const of = (target) => execFileSync(process.execPath, words(target), { encoding: "utf8" });
  const [windows, ...others] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-unknown-linux-gnu"].map(of);
  for (const text of [windows, ...others])
    assertCredits(text, ["bladeink ", "The Ratatui Developers", ...ENGINE_TERMS]);
  assert.match(windows, /Copyright \(c\) Microsoft Corporation/);
  for (const text of others) assert.doesNotMatch(text, /windows-sys|proptest/);
});

test("a work that we may not ship, or whose licence is missing, stops the build", () => {
  const work = { name: "sand", version: "1.0.0", folder: scratchFolder() };
  assert.throws(() => notices([{ ...work, license: "MIT AND GPL-3.0-only" }]), /sand 1.0.0 is under MIT AND GPL/);
  assert.throws(() => notices([work]), /sand 1.0.0 is under undefined/);
  assert.throws(() => notices([{ ...work, license: "MIT" }]), /sand 1.0.0 has no file with the text of MIT/);
});

test("no licence can end its comment, or bring in more than ASCII", () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "LICENSE"), "/* \u00a9 Caf\u00e9 */");
  const comment = noticesComment([{ name: "sand", license: "MIT", folder }]);
  assert.equal(comment.indexOf("*/"), comment.length - 2);
  assert.ok(comment.includes("(c) Caf\\u00e9"));
});
