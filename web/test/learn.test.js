import assert from "node:assert/strict";
import { test } from "node:test";
import { fightOn } from "../../npm/test/browser.js";
import * as visitor from "./visitor.js";

const { button, downloaded, figure, follow, goTo, lanista, movesOn, panel, percent, press, sees, visit } = visitor;

test("hints give a nudge, then the move, then a picture of the safe numbers", async (t) => {
  const page = await visit(t, "#/play?game=numbers&goal=20&limit=3&v=1");
  await press(page, "Hint");
  assert.doesNotMatch(await panel(page, "The coach").innerText(), /Take 3/);
  await page.keyboard.press("?");
  await sees(page, "Take 3, leaving 17.");
  await press(page, "Show every value");
  assert.deepEqual(await page.locator(".safe").allInnerTexts(), ["1", "5", "9", "13", "17"]);
  await press(page, "Take 3");
  assert.equal(await page.locator(".safe").count(), 0);
});

test("with hints off there is no help until the game is over", async (t) => {
  const page = await visit(t, "#/play?game=numbers&goal=8&limit=3&hints=off&v=1");
  await press(page, "Take 1");
  assert.deepEqual([await button(page, "Hint").isVisible(), await button(page, "Review").isVisible()], [false, false]);
  await goTo(page, "#/review");
  await sees(page, "its review opens when it is over");
  await page.goBack();
  await press(page, "Take 1", "Review");
  await sees(page, "(blunder). Taking 1 from 8 threw away a forced win. Taking 3 leaves 5, a safe number.");
});

test("a review has the command line's figures, steps through the turns, and plays on from one", async (t) => {
  const page = await visit(t, "#/play?game=gladiators&you=5/10/10&foe=8/11/10&seed=3&v=1");
  await page.keyboard.type("pc");
  await fightOn(page);
  const played = await movesOn(page);
  await press(page, "Review");
  const [bout] = JSON.parse(lanista(["review", await downloaded(page, "Download record"), "--json"])).bouts;
  assert.equal(await figure(page, "At the start"), percent(bout.before));
  assert.equal(await figure(page, "Decisions"), `−${(-100 * bout.decision).toFixed(1)}`);
  assert.equal(await page.locator(".chart polyline").count(), 2 * played.length);

  await press(page, "Show turn 1", "Later →", "Later →");
  await sees(page, `Turn 3, at ${percent(bout.turns[2].before)}. STAB cost nothing.`);
  await press(page, "Play on from here");
  await page.keyboard.press("d");
  assert.deepEqual(await movesOn(page), ["parry", "close", "duck"]);
  await follow(page, "Saved");
  assert.equal(await page.getByRole("listitem").count(), 2);
});

test("the picture of the safe numbers follows the variant", async (t) => {
  const page = await visit(t, "#/learn");
  await page.getByLabel("Goal, exactly").fill("16");
  await page.getByLabel("Play limit, exactly").fill("4");
  await page.getByLabel("takes the last one wins").check();
  assert.deepEqual(await page.locator(".safe").allInnerTexts(), ["5", "10", "15"]);
});

test("the lesson punishes a pattern, and its slider finds the unexploitable mix", async (t) => {
  const page = await visit(t, "#/learn/mixing");
  await press(page, "Stab", "Stab", "Stab");
  await sees(page, "chose to parry. Your stab is dodged.");

  const [bash, stab] = (await page.getByRole("cell", { name: /\d/ }).allInnerTexts()).map(Number);
  await page.getByRole("slider").fill("100");
  assert.equal(await figure(page, "If he knows your mix"), "0.00");
  // Each dodge then lets the same damage through.
  await page.getByRole("slider").fill(String(Math.round((100 * stab) / (bash + stab))));
  await sees(page, "unexploitable");
  await press(page, "Let dice play my mix, 100 times");
  assert.equal(await figure(page, "Blows"), "100");
});

test("the whole turn shows the fight in hand: 36 values, and both mixes", async (t) => {
  const page = await visit(t, "#/play?game=gladiators&you=5/10/10&foe=8/11/10&opponent=bash&seed=1&v=1");
  await page.keyboard.press("d");
  await goTo(page, "#/learn/turn");
  const rows = await page
    .locator("tbody tr, tfoot tr")
    .evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));
  assert.equal(await page.locator("td.heat").count(), 36);
  assert.deepEqual(rows.pop(), ["The foe’s mix", "100%", "–", "–", "–", "–", "–"]);
  const best = rows.find((row) => row.at(-1) === "100%");
  assert.equal(Number(best.at(-2)), Math.max(...rows.map((row) => Number(row.at(-2).replace("<", "")))));
});

test("the answer to the lesson in mixing can be entered", async (t) => {
  const page = await visit(t, "#/learn/mixing");
  await page.getByRole("slider").fill("33.3");
  assert.equal(await figure(page, "If he knows your mix"), "2.00");
  await page.getByRole("spinbutton").fill("33");
  await sees(page, "Very close: you do 1.98 a blow.");
  await page.getByRole("spinbutton").fill("33.33");
  await sees(page, /^A mix of 33.3% bashes is unexploitable/);
});

test("the picture of the safe numbers starts at 1, and whatever it cannot show or use is said", async (t) => {
  const page = await visit(t, "#/learn");
  const [goal, limit] = ["Goal", "Play limit"].map((name) => page.getByLabel(`${name}, exactly`));
  const safe = async () => (await page.locator(".safe").allInnerTexts()).map(Number);
  await goal.fill("150");
  assert.deepEqual(
    await safe(),
    Array.from({ length: 22 }, (_, index) => 1 + 7 * index),
  );
  await goal.fill("700");
  assert.deepEqual(await safe(), [1, 8, 15, 22, 29, 666, 673, 680, 687, 694]);
  await sees(page, "36 to 665 are left out");
  await goal.fill("12.5");
  await limit.fill("40");
  await sees(page, "Until then, 700 is used.");
  await sees(page, "rows of 41 would be too wide");
});

test("a lost position is not made to sound like good news", async (t) => {
  const page = await visit(t, "#/play?game=numbers&goal=28&limit=4&v=1");
  await press(page, "Take 1", "Hint");
  await sees(page, "Your opponent is safe, having left you 26.");
});
