import { readFileSync } from "node:fs";
import { test } from "node:test";
import { repository } from "../../npm/test/browser.js";
import { assertCredits, cratesNamedIn, ENGINE_TERMS, STORY_TERMS } from "../../npm/test/notices.js";
import { visit } from "./visitor.js";

test("the page links to the notices of every package and crate in it", async (t) => {
  const { dependencies } = JSON.parse(readFileSync(repository("web/package.json"), "utf8"));
  const packages = Object.keys(dependencies).flatMap((name) => (name === "lanista" ? [] : `\n${name} `));
  const crates = ["lanista.wasm", "lanista-workbook.wasm"].flatMap(cratesNamedIn);
  const page = await visit(t, "#/games");
  const address = await page.getByRole("link", { name: "Licences" }).evaluate((link) => link.href);
  const text = await page.evaluate(async (address) => (await fetch(address)).text(), address);
  assertCredits(text, [...packages, ...crates, ...ENGINE_TERMS, ...STORY_TERMS]);
});
