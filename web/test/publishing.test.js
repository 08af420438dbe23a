// What leaves the page holds only what the game uses, and a story that stops in the workshop says where.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Compiler } from "inkjs/full";
import { repository } from "../../npm/test/browser.js";
import { COIN, editor, rewrite } from "./author.js";
import { button, downloaded, giveFile, sees, visit } from "./visitor.js";

const file = (path) => readFileSync(repository(path));
const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

test("a workbook's hidden row is named, and neither it nor a column of notes is published", async (t) => {
  const page = await visit(t, "#/publish");
  await giveFile(page, "Compiled story", "dawn.json", new Compiler("Dawn.").Compile().ToJson());
  await giveFile(page, "Rule file", "d20.toml", `# PRIVATE-COMMENT\n${file("crates/lanista/rules/d20.toml")}`);
  await sees(page, "d20.toml");
  await giveFile(page, "Roster", "cast.xlsx", file("npm/test/fixtures/hidden.xlsx"));
  await sees(page, /hidden/);
  for (const offer of ["Download one HTML file", "Download it"]) {
    const published = readFileSync(await downloaded(page, offer), "utf8");
    assert.deepEqual(published.match(/Orc,15,13|PRIVATE-\w+|HIDDEN-ROW/g), ["Orc,15,13"]);
  }
});

test("a link has the comments of the rules only if its author asks", async (t) => {
  const author = await visit(t, "#/workshop");
  await rewrite(author, "Rule file", `# PRIVATE-COMMENT\n${COIN}`);
  await button(author, "Share").click();
  const shared = async () => {
    const reader = await visit(t, "#/workshop");
    await reader.goto(await author.getByLabel("A link to the rules", { exact: true }).inputValue());
    await sees(reader, "moves.toss");
    return editor(reader).innerText();
  };
  assert.doesNotMatch(await shared(), /PRIVATE/);
  await author.getByLabel("Include the comments").check();
  assert.match(await shared(), /PRIVATE-COMMENT/);
});

test("a fault that the author meets in playing is given its line", async (t) => {
  const page = await visit(t, "#/workshop");
  await follow(page, "Story");
  await rewrite(page, "story.ink", "VAR purse = 0\nA toll.\n* [Share it out]\n  Each gets {6 / purse}.\n-> END");
  await button(page, "Share it out").click();
  await sees(page, "The story cannot go on from line 4 of story.ink");
});
