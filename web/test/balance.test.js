import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { COIN } from "./author.js";
import * as visitor from "./visitor.js";

const { button, figure, folder, giveFile, lanista, panel, percent, sees, settled, visit } = visitor;

const nativeWin = (you, ...flags) =>
  JSON.parse(lanista(["odds", "--you", you, "--foe", "8/11/10", "--json", ...flags])).win;

const HEADINGS = "name,strength,constitution,dexterity\n";

test("the odds and the heat map follow the sliders, and match the command line's", async (t) => {
  const page = await visit(t, "#/balance");
  assert.equal(await figure(page, "You win"), percent(nativeWin("5/10/10")));
  for (const strength of ["9", "2", "7"]) await page.getByRole("slider", { name: "Your strength" }).fill(strength);
  await settled(page);
  const win = nativeWin("7/10/10");
  assert.equal(await figure(page, "You win"), percent(win));
  assert.equal(await page.locator(".heat.here").innerText(), (win * 100).toFixed(0));

  await page.locator("td.heat").first().click();
  await settled(page);
  assert.equal(await figure(page, "You win"), percent(nativeWin("1/5/10")));
});

test("a roster in UTF-16 gives its table and the audit, and its names stay text", async (t) => {
  const page = await visit(t, "#/balance");
  const csv = `\ufeff${HEADINGS}<b>Zoë</b>,5,10,10\n<img src=x>,8,11,10\n`.replaceAll("\n", "\r\n");
  await giveFile(page, "Roster", "cast.csv", Buffer.from(csv, "utf16le"));
  const row = page.getByRole("row", { name: /^<b>Zoë<\/b>/ });
  assert.equal(await row.getByRole("cell").nth(1).innerText(), percent(nativeWin("5/10/10")));
  assert.equal(await page.locator("main b, main img").count(), 0);
  await sees(page, "These rules fall short of a game.");

  await giveFile(page, "Roster", "bad.csv", `${HEADINGS}Ox,strong,9,9\n`);
  await sees(page, /bad\.csv was not used.*strong/);
  assert.ok(await row.isVisible());
});

test("a dropped rule file changes the odds and is audited, and a faulty one names its line", async (t) => {
  const page = await visit(t, "#/balance");
  const rules = "version = 1\n[bout]\nturn_limit = 6\n";
  writeFileSync(`${folder}/short.toml`, rules);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "short.toml"));
    return transfer;
  }, rules);
  await page.locator(".drop", { hasText: "Rule file" }).dispatchEvent("drop", { dataTransfer });
  const audit = JSON.parse(lanista(["audit", "--rules", `${folder}/short.toml`, "--json"]));
  await sees(page, audit.verdict.at(-1));
  await settled(page);
  const win = percent(nativeWin("5/10/10", "--rules", `${folder}/short.toml`));
  assert.equal(await figure(page, "You win"), win);

  await giveFile(page, "Rule file", "typo.toml", rules.replace("turn_limit", "turn_limt"));
  await sees(page, /typo\.toml was not used\. Line 3.*did you mean “turn_limit”/);
  assert.equal(await figure(page, "You win"), win);
});

test("a long job shows progress, leaves the page alive, and can be cancelled", async (t) => {
  const page = await visit(t, "#/balance");
  const workers = [];
  page.on("worker", (worker) => workers.push(new Promise((closed) => worker.on("close", closed))));
  // Some two thousand million steps.
  const cast = Array.from({ length: 60 }, (_, n) => `No. ${n},${1 + (n % 6)},20,${5 + Math.floor(n / 6)}`);
  await giveFile(page, "Roster", "crowd.csv", HEADINGS + cast.join("\n"));
  const table = panel(page, "Who beats whom");
  await table.locator("progress[value]").waitFor();

  await page.getByRole("slider", { name: "Your strength" }).fill("7");
  await sees(panel(page, "The odds"), percent(nativeWin("7/10/10")));
  await button(table, "Cancel").click();
  await sees(table, "Cancelled.");
  await Promise.any(workers);

  await giveFile(page, "Roster", "pair.csv", `${HEADINGS}Ox,5,10,10\n`);
  await sees(table, "strength 5, constitution 10, dexterity 10");
});

test("a chance that cannot be proved is shown as its range", async (t) => {
  const csv = `${HEADINGS}Spark,1,10,20\nColossus,25,30,20\n`;
  writeFileSync(`${folder}/endless.csv`, csv);
  const { best, best_bounds } = JSON.parse(lanista(["balance", `${folder}/endless.csv`, "--json"]));
  const page = await visit(t, "#/balance");
  await giveFile(page, "Roster", "endless.csv", csv);
  const cell = page
    .getByRole("row", { name: /^Spark/ })
    .getByRole("cell")
    .nth(1);
  assert.equal(await cell.innerText(), `${percent(best[0][1])} to ${percent(best[0][1] + best_bounds[0][1])}`);
});

test("a table shows escapes beside wins, and seats one hero where the sides have different moves", async (t) => {
  const page = await visit(t, "#/balance");
  const csv = "name,hp,armour,attack,damage,potions\nAnn,8,12,2,d4,0\nOgre,40,15,6,2d8,0\n";
  writeFileSync(`${folder}/flight.csv`, csv);
  const odds = JSON.parse(lanista(["balance", `${folder}/flight.csv`, "--rules", "d20", "--json"]));
  await page.getByRole("combobox", { name: "Rules" }).selectOption("d20");
  await giveFile(page, "Roster", "flight.csv", csv);
  const cells = (name) => panel(page, "Who beats whom").getByRole("row", { name }).locator(".heat");
  const [wins, escapes] = [odds.best, odds.escapes].map(([row]) => percent(row.at(-1)));
  assert.equal(await cells(/^Ann/).last().textContent(), `${wins}escapes ${escapes}`);

  await giveFile(page, "Rule file", "coin.toml", `${COIN}[moves.glare]\nside = "foe"\ndoes = 'say "He glares."'\n`);
  await sees(page, "coin.toml");
  await giveFile(page, "Roster", "three.csv", "name,hp,skill\nAnn,1,3\nBob,1,1\nCy,1,9\n");
  await sees(page, "hp 1, skill 3");
  assert.deepEqual(await panel(page, "Who beats whom").locator(".heat").allInnerTexts(), ["75.0%", "25.0%"]);
  await page.getByLabel("The player is").selectOption("Bob");
  await cells(/^Bob/).first().waitFor();
  assert.deepEqual(await cells(/^Bob/).allInnerTexts(), ["25.0%", "10.0%"]);
});
