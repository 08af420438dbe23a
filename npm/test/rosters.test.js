import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { balance, decode, init, roster, rosterNotices } from "lanista";
import { publish } from "lanista/publish";
import { isWorkbook, sheets } from "lanista/workbook";
import { repository } from "./browser.js";

await init();

const workbook = (name) => readFileSync(repository(`crates/cli/tests/fixtures/workbooks/${name}`));
const names = (list) => list.map(({ name }) => name);

test("every encoding reads alike", () => {
  const wide = Buffer.from("\ufeffné – 5€\r\n", "utf16le");
  const saved = [Buffer.from("n\xe9 \x96 5\x80\r", "latin1"), wide, Buffer.from(wide).swap16()];
  for (const bytes of saved) assert.equal(decode(bytes), "né – 5€\n");
});

test("a roster's notices take in its encoding", () => {
  const csv = Buffer.from("name,str,con,dex\n\xc2\xe8\xf2\xff\xe7\xfc,3,3,3\nMist\n", "latin1");
  const notices = rosterNotices(csv);
  assert.match(notices.join("\n"), /row 3 \(`Mist`\).*\n.*`Витязь`/);
  assert.deepEqual(balance(csv).notices, notices);
});

test("a workbook's sheets come as CSV, one or several", async () => {
  for (const format of ["xlsx", "ods"]) {
    const book = workbook(`cast.${format}`);
    const [sheet, ...others] = await sheets(book);
    assert.deepEqual([isWorkbook(book), isWorkbook(Buffer.from(sheet.csv)), others], [true, false, []]);
    assert.deepEqual(names(roster(sheet.csv)), ["Витязь", "Ox, the"]);
    assert.throws(() => roster(book), /lanista\/workbook/);

    const casts = workbook(`two-casts.${format}`);
    assert.deepEqual(names(await sheets(casts)), ["Heroes", "Wild beasts"]);
    assert.deepEqual(names(await sheets(casts, { name: "heroes" })), ["Heroes"]);
    await assert.rejects(sheets(book.subarray(0, 900)), { name: "LanistaError", kind: "roster" });
  }
  await assert.rejects(sheets(new Uint8Array(17 << 20)), { kind: "too_large" });
});

test("a story is published with one sheet of a workbook, and no other", async () => {
  const ink = readFileSync(repository("crates/cli/tests/fixtures/stories/bridge.ink.json"));
  const files = { ink, rules: "arena", roster: workbook("two-casts.xlsx") };
  await assert.rejects(publish(files), /2 sheets could be the roster: Heroes, Wild beasts/);
  const page = await publish({ ...files, sheet: "Wild beasts" });
  assert.ok(page.includes("Boar,7,10,8") && !page.includes("Marcus,6"));
});
