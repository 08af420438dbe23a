import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { blockStorage, fillStorage, makeRoom, storedValues, untilStored } from "../../npm/test/storage.js";
import * as visitor from "./visitor.js";

const { downloaded, fixture, follow, goTo, LONG_BOUT, movesOn, newVisitor, press, recordOn, reload, sees, visit } =
  visitor;

const savedGames = async (page) => {
  await goTo(page, "#/games");
  return page.getByRole("listitem").allInnerTexts();
};

test("a reload in mid-fight changes nothing, not even the dice", async (t) => {
  const [reloaded, unbroken] = [await visit(t, LONG_BOUT), await visit(t, LONG_BOUT)];
  await reloaded.keyboard.type("cs");
  await reload(reloaded);
  await reloaded.keyboard.type("pb");
  await unbroken.keyboard.type("cspb");
  assert.deepEqual(await movesOn(reloaded), ["close", "stab", "parry", "bash"]);
  assert.deepEqual(await recordOn(reloaded), await recordOn(unbroken));
});

test("starting another game keeps the unfinished one, and deleting it can be undone", async (t) => {
  const page = await visit(t, LONG_BOUT);
  await page.keyboard.type("cs");
  await press(page, "New game");
  await reload(page);
  assert.deepEqual(await movesOn(page), []);
  assert.equal((await savedGames(page)).length, 1);
  await press(page, "Delete");
  await sees(page, "None. A game appears here");
  await press(page, "Undo");
  await follow(page, "Resume");
  assert.deepEqual(await movesOn(page), ["close", "stab"]);
});

test("two tabs on one game each keep their own line of play", async (t) => {
  const one = await visit(t, LONG_BOUT);
  await one.keyboard.press("c");
  const other = await one.context().newPage();
  await goTo(other, "");
  await one.keyboard.press("s");
  await untilStored(one, "game", "turn 3");
  await other.keyboard.press("d");
  await sees(other, "also played in another tab");
  for (const tab of [one, other]) await reload(tab);
  assert.deepEqual(await movesOn(one), ["close", "stab"]);
  assert.deepEqual(await movesOn(other), ["close", "duck"]);
});

test("a game stored by version 1 goes on", async (t) => {
  const page = await visit(t, "#/games");
  await page.evaluate((text) => localStorage.setItem("lanista:game:old", text), fixture("stored-game-v1.json"));
  await reload(page);
  await follow(page, "Play");
  await page.keyboard.press("b");
  assert.deepEqual(await movesOn(page), ["close", "stab", "bash"]);
});

test("a stored game that is damaged or too new is left as it is", async (t) => {
  const page = await visit(t, "#/games");
  const sound = JSON.parse(fixture("stored-game-v1.json"));
  const stored = {
    "lanista:game:cut": '{"version":1,"ti',
    "lanista:game:new": JSON.stringify({ ...sound, version: 2 }),
    "lanista:game:torn": JSON.stringify({ ...sound, record: sound.record.slice(0, 200) }),
    "lanista:game:undated": JSON.stringify({ ...sound, updated: "never" }),
  };
  await page.evaluate((entries) => Object.assign(localStorage, entries) && null, stored);
  await reload(page);
  await follow(page, "Play");
  await sees(page, "One of your saved games could not be opened");
  await page.keyboard.press("c");
  assert.equal((await savedGames(page)).filter((game) => game.includes("cannot be read")).length, 3);
  const kept = await storedValues(page, "game");
  for (const [key, text] of Object.entries(stored)) assert.equal(kept[key.split(":").pop()], text);
});

test("full storage gives a message, loses no move, and is used again once there is room", async (t) => {
  const page = await visit(t, LONG_BOUT);
  await fillStorage(page);
  await page.keyboard.type("cs");
  await sees(page, "storage is full");
  assert.equal(JSON.parse(readFileSync(await downloaded(page, "Download the record"), "utf8")).log.length, 3);
  await makeRoom(page);
  await page.keyboard.press("d");
  await page.getByText("storage is full").waitFor({ state: "detached" });
  await reload(page);
  assert.deepEqual(await movesOn(page), ["close", "stab", "duck"]);
});

test("blocked storage gives a message, the game goes on, and leaving asks first", async (t) => {
  const page = await newVisitor(t);
  await page.addInitScript(blockStorage);
  await goTo(page, LONG_BOUT);
  await page.keyboard.type("cs");
  await sees(page, "blocks storage");
  await press(page, "Dismiss", "Review");
  await follow(page, "Back to the game");
  assert.deepEqual(await movesOn(page), ["close", "stab"]);
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  assert.equal(dialog.type(), "beforeunload");
  await dialog.dismiss();
});

test("while the next view is on its way, the game that was left takes no move", async (t) => {
  const page = await visit(t, LONG_BOUT);
  await page.keyboard.press("c");
  const held = new Promise((hold) => page.route("**/*.js", hold, { times: 1 }));
  await page.getByRole("link", { name: "Saved" }).click();
  const request = await held;
  await page.keyboard.type("s?");
  await request.continue();
  await follow(page, "Resume");
  assert.deepEqual(await movesOn(page), ["close"]);
});

test("Play and a game's tab open the latest game with a move in it", async (t) => {
  const page = await visit(t, LONG_BOUT);
  await page.keyboard.press("c");
  await follow(page, "Gladiators");
  assert.deepEqual(await movesOn(page), ["close"]);
  await press(page, "New game");
  for (const tab of ["Gladiators", "Play", "On paper"]) {
    await follow(page, "Battle of Numbers");
    await follow(page, tab);
    assert.deepEqual(await movesOn(page), ["close"], tab);
  }
  await goTo(page, LONG_BOUT);
  assert.deepEqual(await movesOn(page), ["close"]);

  await goTo(page, "#/teletype/play?game=numbers&goal=20&limit=3&v=1");
  await page.getByLabel("Your command").pressSequentially("3\n");
  for (const tab of ["On paper", "Battle of Numbers"]) {
    await follow(page, tab);
    assert.equal((await recordOn(page)).log[1].take.count, "3", tab);
  }
  await follow(page, "The standard game");
  assert.equal((await recordOn(page)).log.length, 1);
});
