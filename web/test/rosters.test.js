import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { repository } from "../../npm/test/browser.js";
import { giveFile, goTo, newVisitor, sees, visit } from "./visitor.js";

const workbook = (name) => readFileSync(repository(`crates/cli/tests/fixtures/workbooks/${name}`));
const giveWorkbook = (page, name) => giveFile(page, "Roster", name, workbook(name));

test("what is passed over in a roster is said once, its encoding too, until another takes its place", async (t) => {
  const page = await visit(t, "#/publish");
  const csv = "name,str,con,dex\n\xc2\xe8\xf2\xff\xe7\xfc,3,3,3\nMist,,,\n";
  await giveFile(page, "Roster", "cast.csv", Buffer.from(csv, "latin1"));
  await sees(page, /“Витязь”.*CSV UTF-8/);
  assert.equal(await page.getByText("row 3 (“Mist”)").count(), 1);

  await giveFile(page, "Roster", "ox.csv", "name,str,con,dex\nOx,4,4,4\n");
  await sees(page.locator(".drop.filled"), "ox.csv");
  assert.equal(await page.getByText(/Mist|UTF-8/).count(), 0);
});

test("the reader of workbooks is fetched only for a workbook, and once", async (t) => {
  const [page, fetched] = [await newVisitor(t), []];
  page.on("request", (request) => /workbook.*\.wasm/.test(request.url()) && fetched.push(request.url()));
  await goTo(page, "#/publish");
  await giveFile(page, "Roster", "cast.csv", "name,str,con,dex\nRat,4,4,4\n");
  await sees(page.locator(".drop.filled"), "cast.csv");
  assert.equal(fetched.length, 0);

  await giveWorkbook(page, "cast.xlsx");
  await sees(page, "Sheet “Cast” is read");
  await giveWorkbook(page, "bad-cells.ods");
  await sees(page, /bad-cells\.ods was not used.*row 4, column C.*row 4, column E/);
  assert.equal(fetched.length, 1);
});

test("where several sheets could be the roster, none is used until one is picked", async (t) => {
  const page = await visit(t, "#/publish");
  await giveWorkbook(page, "two-casts.ods");
  const choice = page.getByLabel("2 sheets of two-casts.ods");
  await choice.waitFor();
  assert.equal(await page.locator(".drop.filled").count(), 0);
  for (const label of ["Wild beasts", "Heroes"]) {
    await choice.selectOption({ label });
    await sees(page.locator(".drop.filled"), `two-casts.ods, ${label}`);
  }

  await giveWorkbook(page, "two-casts.xlsx");
  await page.getByLabel("2 sheets of two-casts.xlsx").selectOption({ label: "Heroes" });
  await sees(page.locator(".drop.filled"), "two-casts.xlsx, Heroes");
});
