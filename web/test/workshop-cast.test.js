import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { repository } from "../../npm/test/browser.js";
import { COIN, cell, column, editor, faults, heatRow, paste, retype, rewrite, saved, startFrom } from "./author.js";
import { button, downloaded, follow, giveFile, press, reload, sees, settled, visit } from "./visitor.js";

const CAST = "name,hp,skill,target\nWren,1,6,\nBandit,1,2,90%\nWarlord,1,4,60%\n";

async function fill(page, csv, name = "cast.csv") {
  await giveFile(page, "Fill from a file", name, csv);
  await sees(page, "The cast now has");
  await settled(page);
}

async function withCast(t, csv = CAST, options = undefined) {
  const page = await visit(t, "#/workshop", options);
  await rewrite(page, "Rule file", COIN);
  await follow(page, "Cast");
  await fill(page, csv);
  return page;
}

const heroWins = (page) => heatRow(page, "Wren");

test("pasted cells keep their rows and their commas", async (t) => {
  const page = await withCast(t);
  await paste(cell(page, "target", 2), "\r\n80%\r\n40%\r\n");
  assert.deepEqual(await column(page, "target"), ["", "80%", "40%"]);
  await paste(cell(page, "target", 2), "\n70%\n");
  assert.deepEqual(await column(page, "target"), ["", "70%", "40%"]);
  await paste(cell(page, "target", 3), "0,9\n0,5\n");
  assert.deepEqual(await column(page, "target"), ["", "0,9", "0,5"]);
  await paste(cell(page, "name", 2), "Ann, the Brave\n\nOgre\n");
  assert.deepEqual(await column(page, "name"), ["Ann, the Brave", "", "Ogre"]);
  await paste(cell(page, "name", 2), "Skill\n7\n\n9\n");
  assert.deepEqual(await column(page, "skill"), ["7", "", "9"]);
  assert.deepEqual(await column(page, "hp"), ["1", "1", "1"]);
});

test("columns that are pasted with headings are merged by name, and a whole new cast replaces the old", async (t) => {
  const page = await withCast(t);
  await paste(cell(page, "hp", 3), "Name\tTarget\nwarlord\t30%\nRat\t99%\nBandit\t85%\n");
  assert.deepEqual(await column(page, "name"), ["Wren", "Bandit", "Warlord", "Rat"]);
  assert.deepEqual(await column(page, "target"), ["", "85%", "30%", "99%"]);
  assert.deepEqual(await column(page, "skill"), ["6", "2", "4", ""]);

  await paste(cell(page, "name", 2), "My monsters\t\t\nName\tHP\tSkill\nAnn\t1\t3\nOgre\t1\t5\n");
  assert.deepEqual(await column(page, "name"), ["Ann", "Ogre"]);
  await press(page, "Keep the other 4 characters");
  assert.deepEqual(await column(page, "name"), ["Wren", "Bandit", "Warlord", "Rat", "Ann", "Ogre"]);
});

test("targets stay with their characters in an untidy file, and tuning finds them", async (t) => {
  const page = await withCast(
    t,
    "Character name,hp,skill,target\nWren,1,6,\nBig  Rat,1,6,75%\nname,target,skill,hp\nOgre,40%,6,1\n",
  );
  assert.deepEqual(await column(page, "target"), ["", "75%", "40%"]);
  await press(page, "Tune the foes", "Accept");
  assert.deepEqual(await column(page, "skill"), ["6", "2", "9"]);
});

test("a percentage in a workbook stays one", async (t) => {
  const page = await visit(t, "#/workshop");
  await startFrom(page, "d20");
  await follow(page, "Cast");
  await fill(page, readFileSync(repository("web/test/fixtures/hundred.xlsx")), "hundred.xlsx");
  assert.ok((await column(page, "target")).includes("100%"));
  assert.equal(await page.locator("[aria-invalid]").count(), 0);
});

test("a sheet that comes before its rules finds its columns when they come", async (t) => {
  const page = await visit(t, "#/workshop/cast");
  await fill(page, "Name,HP,Skills\nWren,1,3\nRat,,1\n");
  await sees(faults(page), /rules have no HP or Skills/);
  await follow(page, "Rules");
  await rewrite(page, "Rule file", COIN);
  await follow(page, "Cast");
  assert.deepEqual(await heroWins(page), ["50.0%", "75.0%"]);
  assert.equal(await page.getByText("not in the rules").count(), 0);
});

test("a column follows its attribute's new name, though the page is reloaded half way", async (t) => {
  const page = await withCast(t);
  await follow(page, "Rules");
  for (let place = 0; place < COIN.split("skill").length - 1; place++) {
    await retype(page, "Rule file", "skill", "wits");
    if (place !== 2) continue;
    await saved(page);
    await reload(page);
  }
  await sees(page, "column “skill” is now “wits”");
  await follow(page, "Cast");
  assert.deepEqual(await column(page, "wits"), ["6", "2", "4"]);
  assert.deepEqual(await heroWins(page), ["50.0%", "75.0%", "60.0%"]);
});

test("values that are cut off are told of in every part and at a download, until their column is renamed", async (t) => {
  const page = await withCast(t);
  await follow(page, "Rules");
  await rewrite(page, "Rule file", COIN.replaceAll("skill = 1", "skill = 2").replaceAll("skill", "wits"));
  for (const part of ["Rules", "Story", "Cast"]) {
    await follow(page, part);
    await sees(faults(page), /rules have no skill.*own wits/);
  }
  await press(page, "Download game");
  assert.match(await downloaded(page, "Download it as it is"), /\.html$/);
  await press(page, "Rename it wits");
  assert.deepEqual(await heroWins(page), ["50.0%", "75.0%", "60.0%"]);
  await sees(faults(page), "No faults.");

  await press(page, "Rename the column wits");
  await button(page.getByRole("dialog"), "hp").click();
  assert.deepEqual(
    [await column(page, "hp"), await column(page, "wits")],
    [
      ["6", "2", "4"],
      ["1", "1", "1"],
    ],
  );
});

test("a target over 100% and a division by a character's 0 are faults", async (t) => {
  const page = await withCast(t);
  await cell(page, "target", 3).fill("150%");
  await sees(faults(page), "Row 3, target");
  assert.equal(await cell(page, "target", 3).getAttribute("aria-invalid"), "true");
  await cell(page, "target", 3).fill("50%");
  await cell(page, "skill", 3).fill("0");
  await sees(page, /has no answer: .*(zero|by 0)/s);
});

test("a new name reaches the character's portrait, and is undone with it", async (t) => {
  const page = await visit(t, "#/workshop/story");
  await rewrite(page, "story.ink", "# PORTRAIT: Bandit = Bandit.png\n# PORTRAIT: Bandit Queen = q.png\nHello.\n");
  await follow(page, "Cast");
  await cell(page, "name", 3).fill("Thief");
  await follow(page, "Story");
  await sees(editor(page, "story.ink"), "# PORTRAIT: Thief = Bandit.png");
  await sees(editor(page, "story.ink"), "# PORTRAIT: Bandit Queen = q.png");
  await press(page, "Undo");
  await sees(editor(page, "story.ink"), "# PORTRAIT: Bandit = Bandit.png");
  await follow(page, "Cast");
  assert.equal(await cell(page, "name", 3).inputValue(), "Bandit");
});

test("a large cast fills a laptop's window", async (t) => {
  const rows = Array.from({ length: 120 }, (_, number) => `No. ${number},1,${1 + (number % 3)}`);
  const page = await withCast(t, `name,hp,skill\n${rows.join("\n")}`, { viewport: { width: 1366, height: 650 } });
  const shown = await page.locator(".cast-sheet").evaluate((sheet) => {
    const bottom = Math.min(sheet.getBoundingClientRect().bottom, innerHeight);
    return [...sheet.querySelectorAll("tbody tr")].filter((row) => row.getBoundingClientRect().bottom <= bottom).length;
  });
  assert.ok(shown >= 10, `${shown} rows are in sight`);
  assert.equal((await column(page, "name")).length, 120);
});

test("a character has the moves that his row lists, and a column that lists none is not passed over in silence", async (t) => {
  const page = await visit(t, "#/workshop");
  await rewrite(page, "Rule file", `${COIN}[moves.cheat]\nside = "you"\ndoes = "their.hp = 0"\n`);
  await follow(page, "Cast");
  await fill(page, CAST);
  // Only the first character has your moves, so each foe has a row.
  const wins = () =>
    Promise.all(
      ["Bandit", "Warlord"].map((name) =>
        page.locator(".charts tbody tr", { hasText: name }).locator("td").first().innerText(),
      ),
    );
  assert.deepEqual(await wins(), ["100.0%", "100.0%"]);
  await cell(page, "moves", 2).fill("tos");
  await sees(page, /This column is not used/);
  await cell(page, "moves", 2).fill("toss");
  await settled(page);
  assert.deepEqual(await wins(), ["75.0%", "60.0%"]);
});
