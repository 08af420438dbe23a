/** Records that come from other people, and a computer that pupils share. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible } from "../../npm/test/browser.js";
import { storedValues } from "../../npm/test/storage.js";
import { loseRun, move } from "./runner.js";
import * as visitor from "./visitor.js";

const { downloaded, follow, giveFile, goTo, LONG_BOUT, movesOn, panel, press, recordOn, reload, sees, visit } = visitor;

const nameField = (page) => page.getByLabel("Your name");
const titles = (scope) => scope.getByRole("heading", { level: 3 }).allInnerTexts();
const fileOn = async (page) => readFileSync(await downloaded(page, "Download record"));

async function linkOn(page, name = "Link to this game") {
  await press(page, name);
  return page.getByRole("textbox", { name: "Link to this game" }).inputValue();
}

/** A pupil who has made these moves, and signed the game. */
async function pupil(t, name, keys) {
  const page = await visit(t, LONG_BOUT);
  await page.keyboard.type(keys);
  await nameField(page).fill(name);
  return page;
}

test("another person's unfinished game is only reviewed, and playing on makes a marked copy", async (t) => {
  const teacher = await visit(t, await linkOn(await pupil(t, "Ada", "cs")));
  await sees(teacher, "Played by Ada. No hints were used.");
  assert.equal(await nameField(teacher).count(), 0);
  const [[id, handedIn]] = Object.entries(await storedValues(teacher, "game"));

  for (const tab of ["Play", "Gladiators", "On paper"]) {
    await follow(teacher, tab);
    assert.deepEqual(await movesOn(teacher), [], tab);
  }
  for (const view of ["", "teletype/", "learn/turn/"]) {
    await goTo(teacher, `#/${view}game/${id}`);
    await sees(teacher, "Played by Ada.");
  }

  await press(teacher, "Play on in a copy");
  await teacher.keyboard.press("d");
  const copy = await recordOn(teacher);
  assert.deepEqual([copy.player, copy.retry, await movesOn(teacher)], [undefined, true, ["close", "stab", "duck"]]);
  await press(teacher, "Review");
  await sees(teacher, "A retry");
  await follow(teacher, "Saved");
  assert.deepEqual(await titles(teacher), ["Gladiators · Ada", "Gladiators · a retry"]);
  assert.equal((await storedValues(teacher, "game"))[id], handedIn);
});

test("a friend's run never enters your best runs", async (t) => {
  const friend = await visit(t, "#/run/7");
  await friend.keyboard.press("d");
  const page = await visit(t, await linkOn(friend, "Link to its review"));
  await press(page, "Play on in a copy");
  while (await move(page, "stab").isVisible()) await page.keyboard.type("ddd");
  await follow(page, "The Games");
  await sees(page, "The daily run of");
  assert.deepEqual(await movesOn(page), []);
  await loseRun(page);
  assert.equal(await panel(page, "Your best runs").getByRole("listitem").count(), 1);
});

test("several records open at once, each under the name that is in it, and a bad one is named", async (t) => {
  const file = (name, buffer) => ({ name, buffer, mimeType: "application/json" });
  const [ada, bo] = [await fileOn(await pupil(t, "Ada", "c")), await fileOn(await pupil(t, "Bo", "c"))];
  const teacher = await visit(t, "#/games");
  const files = [file("lanista-game-Eve.json", ada), file("notes.json", Buffer.from("{}")), file("homework.json", bo)];
  await teacher.getByLabel("Open a record").setInputFiles(files);
  await sees(teacher, "notes.json was not used");
  assert.deepEqual((await titles(teacher)).sort(), ["Gladiators · Ada", "Gladiators · Bo"]);
  await assertAccessible(teacher);
});

test("a game that is handed in says that it is a retry, and that hints were used", async (t) => {
  const page = await visit(t, LONG_BOUT);
  await page.keyboard.type("cs");
  await press(page, "Review", "Play on from here", "Hint");
  await page.keyboard.press("d");
  await nameField(page).fill("Ada");
  const teacher = await visit(t, await linkOn(page));
  await sees(teacher, "Played by Ada. A retry: it was played on from a review. Hints were used for 1 choice.");
});

test("a name that release 0.2.0 kept beside a record is still shown, and now travels in it", async (t) => {
  const stored = { ...JSON.parse(visitor.fixture("stored-game-v1.json")), player: "Ada" };
  const page = await visit(t, "#/games");
  await page.evaluate((text) => localStorage.setItem("lanista:game:old", text), JSON.stringify(stored));
  await reload(page);
  await follow(page, "Resume");
  assert.equal((await recordOn(page)).player, "Ada");

  const unsigned = await visit(t, LONG_BOUT);
  await unsigned.keyboard.press("d");
  await goTo(page, (await linkOn(unsigned)).replace("record?", "record?player=Bo&"));
  await sees(page, "Played by Bo.");
  await follow(page, "Saved");
  await giveFile(page, "Open a record", "lanista-game-Cy-Young (1).json", stored.record);
  await sees(page, "Played by Cy Young.");
});

test("a record of the arena is the arena, and its copy is played under that tab", async (t) => {
  const player = await visit(t, "#/arena");
  await player.keyboard.press("c");
  const page = await visit(t, await linkOn(player));
  await press(page, "Play on in a copy");
  assert.equal(await page.locator("main h1").innerText(), "The arena");
  await follow(page, "Gladiators");
  assert.deepEqual(await movesOn(page), []);
  await follow(page, "The arena");
  assert.deepEqual(await movesOn(page), ["close"]);
});

test("the second pupil at a computer is asked whose game it is, and gets neither the moves nor the name", async (t) => {
  const page = await pupil(t, "Ada", "cs");
  await reload(page);
  assert.equal(await nameField(page).inputValue(), "Ada");
  await follow(page, "Play");
  await assertAccessible(page);
  await press(page, "I am Ada: go on");
  assert.deepEqual(await movesOn(page), ["close", "stab"]);
  await press(page, "New game");
  assert.equal(await nameField(page).inputValue(), "");

  await goTo(page, LONG_BOUT);
  await press(page, "Start my own game");
  await page.keyboard.press("d");
  assert.deepEqual([await nameField(page).inputValue(), await movesOn(page)], ["", ["duck"]]);

  await follow(page, "Saved");
  assert.deepEqual(await titles(page), ["Gladiators", "Gladiators · Ada"]);
  await goTo(page, LONG_BOUT);
  await sees(page, "This game was begun here earlier");
  await press(page, "Start my own game");
  assert.deepEqual(await movesOn(page), []);
});
