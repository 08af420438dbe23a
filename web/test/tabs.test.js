/** One browser's storage, shared by two tabs, or full. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fillStorage, makeRoom, untilStored } from "../../npm/test/storage.js";
import * as visitor from "./visitor.js";

const { button, downloaded, follow, goTo, LONG_BOUT, movesOn, press, reload, sees, visit } = visitor;

const NUMBERS = "#/play?game=numbers&goal=60&limit=9&seed=1&v=1";

/** A `deaf` tab misses what the others do, as a frozen one does. */
async function secondTab(first, address, { deaf = false } = {}) {
  const page = await first.context().newPage();
  if (deaf) await page.addInitScript(() => Object.assign(BroadcastChannel.prototype, { addEventListener() {} }));
  await goTo(page, address);
  return page;
}

const stores = (page, words) => untilStored(page, "game", words);

const standings = async (page) =>
  (await page.getByRole("listitem").allInnerTexts()).map((row) => /turn \d+/.exec(row)[0]);

test("Saved follows another tab, so Delete and Undo keep its moves", async (t) => {
  const playing = await visit(t, LONG_BOUT);
  await playing.keyboard.press("c");
  const saved = await secondTab(playing, "#/games");
  await playing.keyboard.type("pppp");
  await sees(saved, "turn 6");
  await press(saved, "Delete", "Undo");
  await follow(saved, "Resume");
  assert.equal((await movesOn(saved)).length, 5);
});

test("a list that is out of date deletes nothing, and says so", async (t) => {
  const playing = await visit(t, LONG_BOUT);
  await playing.keyboard.press("c");
  const saved = await secondTab(playing, "#/games", { deaf: true });
  await playing.keyboard.type("pppp");
  await stores(saved, "turn 6");
  await press(saved, "Delete");
  await sees(saved, "changed in another tab");
  assert.deepEqual(await standings(saved), ["turn 6"]);
});

test("Undo does not write over a game that went on after it was deleted", async (t) => {
  const playing = await visit(t, LONG_BOUT);
  await playing.keyboard.press("c");
  const saved = await secondTab(playing, "#/games");
  await press(saved, "Delete");
  await sees(saved, "Game deleted");
  await playing.keyboard.type("pp");
  await stores(saved, "turn 4");
  await press(saved, "Undo");
  await reload(saved);
  assert.deepEqual(await standings(saved), ["turn 4"]);
});

test("Undo brings back every game deleted since it was offered", async (t) => {
  const page = await visit(t, LONG_BOUT);
  await page.keyboard.press("c");
  await press(page, "New game");
  await page.keyboard.type("cc");
  await goTo(page, "#/games");
  await press(page, "Delete");
  await sees(page, "Game deleted");
  await press(page, "Delete");
  await sees(page, "2 games deleted");
  await press(page, "Undo");
  assert.deepEqual(await standings(page), ["turn 3", "turn 2"]);
});

test("the warning of full storage gives the game that is at risk, not the one on show", async (t) => {
  const page = await visit(t, NUMBERS);
  await fillStorage(page);
  await press(page, "Take 2");
  await follow(page, "Gladiators");
  const rescued = async (name) => JSON.parse(readFileSync(await downloaded(page, name), "utf8"));
  assert.equal((await rescued("Download the record")).log[1].take.count, "2");
  await page.keyboard.press("c");
  assert.equal((await rescued("Download the record of Battle of Numbers")).setup.game, "numbers");
  assert.equal((await rescued("Download the record of Gladiators")).log[1].turn.you, "close");
  await follow(page, "Saved");
  assert.equal(await page.getByText("Not saved").count(), 2);
});

test("the warning stays while any game is unstored, and goes when another tab makes room", async (t) => {
  const page = await visit(t, NUMBERS);
  await fillStorage(page);
  await goTo(page, LONG_BOUT);
  await page.keyboard.press("c");
  await goTo(page, NUMBERS);
  await sees(page, "your latest moves in Gladiators may be lost");
  const other = await secondTab(page, "#/learn");
  await makeRoom(other);
  await page.getByText("storage is full").waitFor({ state: "detached" });
  await reload(other);
  await goTo(other, LONG_BOUT);
  assert.deepEqual(await movesOn(other), ["close"]);
});

test("moves that waited for room do not write over another tab's", async (t) => {
  const one = await visit(t, LONG_BOUT);
  await one.keyboard.press("c");
  const other = await secondTab(one, LONG_BOUT, { deaf: true });
  await fillStorage(other);
  await other.keyboard.press("d");
  await button(other, "Download the record").waitFor();
  // Only this tab finds room.
  await reload(one);
  await one.evaluate(() => Object.defineProperty(window, "localStorage", { value: {} }));
  await one.keyboard.type("sss");
  await stores(other, "turn 5");
  await makeRoom(other);
  await other.keyboard.press("d");
  await sees(other, "Both lines of play are kept");
  for (const tab of [one, other]) await reload(tab);
  assert.deepEqual(await movesOn(one), ["close", "stab", "stab", "stab"]);
  assert.deepEqual(await movesOn(other), ["close", "duck", "duck"]);
});
