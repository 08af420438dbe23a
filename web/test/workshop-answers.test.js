import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertAccessible } from "../../npm/test/browser.js";
import { COIN, heatRow, retype, rewrite, startFrom } from "./author.js";
import * as visitor from "./visitor.js";

const { button, downloaded, figure, folder, follow, giveFile, lanista, panel, percent, press, sees, settled, visit } =
  visitor;

const json = (...flags) => JSON.parse(lanista([...flags, "--json"]));
const menu = (page, name) => page.getByRole("combobox", { name, exact: true });
const chart = (page, name) => page.locator(`figure[data-name="${name}"]`);
/** A chart's text form, row by row. */
const rowsOf = (chart) =>
  chart.locator("tbody tr").evaluateAll((rows) => rows.map(({ cells }) => [...cells].map((cell) => cell.textContent)));

async function choose(page, choices) {
  for (const [name, value] of Object.entries(choices)) {
    await menu(page, name).selectOption(value);
    await settled(page);
  }
}

async function withRules(t, rules, address = "#/workshop") {
  const page = await visit(t, address);
  await (rules.includes("\n") ? rewrite(page, "Rule file", rules) : startFrom(page, rules));
  await settled(page);
  return page;
}

async function fillCast(page, csv) {
  await follow(page, "Cast");
  await giveFile(page, "Fill from a file", "cast.csv", csv);
  await sees(page, "The cast now has");
  await settled(page);
}

test("the charts of what a fight costs follow the player and each edit, and match the command line's", async (t) => {
  const page = await withRules(t, "d20");
  await choose(page, { "How you play": "careful", "You slip": "0.15" });
  await retype(page, "Rule file", "hp = 20", "hp = 12");
  await settled(page);
  const odds = json("odds", "--rules", "d20", "--you", "hp=12", "--tactic", "careful", "--slips", "15%", "--detail");
  assert.deepEqual(
    [await figure(page, "You win"), await figure(page, "You escape")],
    [odds.win, odds.escape].map(percent),
  );
  await sees(page, `a win costs ${odds.cost.toFixed(1)} hp`);
  const left = odds.left.you.hp.chances.map(([hp, chance]) => [String(hp), `${(100 * chance).toFixed(2)}%`]);
  assert.deepEqual(
    (await rowsOf(chart(page, "left.you.hp"))).map((row) => row.slice(0, 2)),
    left,
  );
  assert.deepEqual((await rowsOf(chart(page, "uses.you")))[0], ["strike", odds.uses.you.strike.toFixed(2)]);
  assert.ok((await chart(page, "turns").locator("rect").count()) > 5);
  assert.equal(
    await menu(page, "The foe’s habit")
      .locator("option", { hasText: /perfect|learner/ })
      .innerText(),
    "perfect",
  );

  const saved = await downloaded(page, "Download as a page");
  await page.goto(pathToFileURL(saved).href);
  assert.equal((await rowsOf(chart(page, "left.you.hp"))).length, left.length);
  await assertAccessible(page);
  assert.doesNotMatch(readFileSync(saved, "utf8"), /<script|<link|src=/);
});

test("a large fight has a rough estimate at once, and then a closer one", async (t) => {
  const page = await visit(t, "#/workshop");
  await startFrom(page, "boss");
  await page.getByRole("combobox", { name: /^The foe(?!’)/ }).selectOption({ label: "dragon" });
  await sees(page, "This is a first look.");
  const margin = async () =>
    Number(/± ([\d.]+)/.exec((await page.locator(".odds dd").first().innerText()).replace("\u00a0", " "))?.[1]);
  const rough = await margin();
  await settled(page);
  assert.equal(await page.getByText("This is a first look.").count(), 0);
  assert.ok(rough > 0.5, `${rough}`);
  const { win } = JSON.parse(lanista(["odds", "--rules", "boss", "--foe", "dragon", "--json"]));
  assert.equal(await figure(page, "You win"), percent(win));
});

test("the old address of Balance leads to What if, which draws a curve, a heat map and the worth of a point", async (t) => {
  const page = await withRules(t, COIN, "#/balance");
  assert.match(page.url(), /#\/workshop\/rules$/);
  await choose(page, { Vary: "you.skill" });
  await page.getByLabel("Find the chance").fill("75");
  await sees(page, "Your chance of winning reaches 75% at you.skill 3, where it is 75.00%.");
  await page.getByLabel("Vary: from").fill("3");
  await page.getByLabel("Vary: to").fill("4");
  await settled(page);
  assert.deepEqual(await rowsOf(chart(page, "win")), [
    ["3", "75.0%"],
    ["4", "80.0%"],
  ]);
  await choose(page, { "And also": "foe.skill" });
  assert.deepEqual((await rowsOf(chart(page, "win")))[0].slice(0, 4), ["3", "100.0%", "75.0%", "60.0%"]);
  await choose(page, { Vary: "" });
  assert.deepEqual((await rowsOf(chart(page, "changes")))[0], ["you.skill (1)", "-50.00", "+16.67"]);
});

test("the audit says why a move is dead, and leads to where it comes alive", async (t) => {
  const page = await withRules(
    t,
    `version = 2
attributes = ["hp"]
life = "hp"
you.hp = 2
foe.hp = 2
tables.pebble_hit = 0
moves.rock.does = "if their.move == scissors: their.hp -= 1"
moves.pebble.does = "if their.move == scissors: their.hp -= pebble_hit"
moves.paper.does = "if their.move in (rock, pebble): their.hp -= 1"
moves.scissors.does = "if their.move == paper: their.hp -= 1"
`,
  );
  await press(page, "Audit");
  await sees(page, "rock is at least as good as pebble wherever pebble can be made");
  await press(page, "See where a move comes alive");
  await sees(page, "pebble comes alive at pebble_hit 2.");
  assert.equal(await chart(page, "ban_cost").locator(".plot polyline").count(), 4);
});

test("hundreds of monsters each have a row, the hardest first, and can be sorted; their names stay text", async (t) => {
  const page = await withRules(t, COIN);
  const monsters = Array.from({ length: 200 }, (_, place) => `<b>M${place}</b>,1,${1 + ((place * 7) % 200)}`);
  await fillCast(
    page,
    Buffer.from(`\ufeffname,hp,skill\r\nZoë,1,100\r\nAnn,1,300\r\n${monsters.join("\r\n")}`, "utf16le"),
  );
  const table = panel(page, "Who beats whom");
  const firstRow = async () => (await rowsOf(table))[0].slice(0, 2);
  assert.deepEqual(await firstRow(), ["Ann random", "25.0%"]);
  await choose(page, { Heroes: "Ann" });
  assert.deepEqual((await rowsOf(table))[0], ["<b>M57</b> random", "33.3%", "60.0%", "46.7%"]);
  assert.equal(await table.locator("th b").count(), 0);
  assert.ok((await table.boundingBox()).height < 1200);
  await press(table.page(), "Zoë", "Zoë");
  assert.deepEqual(await firstRow(), ["<b>M0</b> random", "99.0%"]);
  assert.equal((await rowsOf(table)).at(-1)[0], "Mean");
  await button(table, "Zoë is no hero").click();
  await sees(table, "Ann against each foe");
});

test("a table has escapes, costs and lengths, and a range where a chance cannot be proved", async (t) => {
  const page = await withRules(t, "d20");
  const csv = "name,hp,armour,attack,damage,potions\nAnn,8,12,2,d4,0\nOgre,40,15,6,2d8,0\n";
  writeFileSync(`${folder}/flight.csv`, csv);
  const odds = json("balance", `${folder}/flight.csv`, "--rules", "d20", "--detail");
  await fillCast(page, csv);
  await choose(page, { Show: "Escapes" });
  assert.equal((await heatRow(page, "Ann"))[1], percent(odds.escapes[0][1]));
  await choose(page, { Show: "Turns" });
  assert.equal((await heatRow(page, "Ann"))[0], odds.length[0][0].toFixed(1));

  await follow(page, "Rules");
  await startFrom(page, "published");
  await fillCast(page, "name,strength,constitution,dexterity\nSpark,1,10,20\nColossus,25,30,20\n");
  await choose(page, { Show: "Wins" });
  assert.match((await heatRow(page, "Spark"))[1], /^[\d.<]+% to [\d.>]+%$/);
});

test("foes are tuned to the life that a win costs", async (t) => {
  const page = await withRules(t, COIN.replace("their.hp = 0", "their.hp = 0; my.hp -= their.skill"));
  await fillCast(page, "name,hp,skill\nAnn,20,3\nRat,1,1\n");
  await choose(page, { "Aim at": "cost" });
  await page.getByLabel("How much").fill("4");
  await press(page, "Tune the foes");
  await sees(page, "skill 1 → 4");
});

test("a sheet that would begin below the fold is scrolled to, whether it is chosen or is in the address", async (t) => {
  for (const viewport of [
    { width: 360, height: 640 },
    { width: 1366, height: 650 },
  ]) {
    const assertIsUp = async (page) => {
      const { y } = await page.getByRole("group", { name: "Beside the rules" }).boundingBox();
      assert.ok(y >= -1 && y <= viewport.height / 2, `it is at ${y}, in a window ${viewport.width} wide`);
    };
    const page = await visit(t, "#/workshop", { viewport });
    await button(page, "Try a fight").dispatchEvent("click");
    await settled(page);
    await assertIsUp(page);
    await assertIsUp(await visit(t, "#/balance", { viewport }));
  }
});
