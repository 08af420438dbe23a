/** A pupil plays a teacher's link, and hands the game in. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";
import { fightOn } from "../../npm/test/browser.js";
import { button, downloaded, follow, giveFile, goTo, press, sees, visit } from "./visitor.js";

/** Taking 1 twice loses it. */
const LESSON = "play?game=numbers&goal=8&limit=3&hints=off&seed=1&v=1";

const linkField = (page) => page.getByRole("textbox", { name: "Link to this game" });

async function handedIn(pupil) {
  await press(pupil, "Link to this game");
  return linkField(pupil).inputValue();
}

test("after Play again, only the open game is held back from the review", async (t) => {
  const pupil = await visit(t, `#/${LESSON}`);
  await press(pupil, "Take 1", "Take 1", "Play again", "Take 2");
  const teacher = await visit(t, await handedIn(pupil));
  await sees(teacher, "Game 1: goal 8");
  await sees(teacher, "the one still under way is not shown");
  assert.doesNotMatch(await teacher.locator("main").textContent(), /Game 2|Taking 2/);
});

test("a game on the teletype, which starts the next by itself, is reviewed", async (t) => {
  const pupil = await visit(t, `#/teletype/${LESSON}`);
  await pupil.getByLabel("Your command").pressSequentially("1\n1\n");
  await sees(pupil, "NEW GAME");
  await sees(await visit(t, await handedIn(pupil)), "Taking 1 from 8 threw away a forced win");
});

test("a bout that was won is reviewed while the next is fought", async (t) => {
  const pupil = await visit(t, "#/play?game=gladiators&you=9/60/10&foe=1/1/0&opponent=bash&hints=off&seed=1&v=1");
  await fightOn(pupil);
  await press(pupil, "YES", "Review");
  await sees(pupil, /^Bout 1: you v .*strength 9 v .*constitution 60 v/);
});

test("a pupil is warned before handing in a game with nothing to review", async (t) => {
  const pupil = await visit(t, `#/${LESSON.replace("v=1", "machine_first=on&v=1")}`);
  await press(pupil, "Link to this game");
  await sees(pupil, "You have made no move in this game");
  assert.equal(await linkField(pupil).count(), 0);

  await goTo(pupil, `#/${LESSON}`);
  await press(pupil, "Take 1");
  await downloaded(pupil, "Download record");
  await sees(pupil, "This game is not over");
  await press(pupil, "Link to this game", "Make the link anyway");
  assert.match(await linkField(pupil).inputValue(), /review\/record/);
});

test("a pupil's name goes with the link and the file, and two who played alike are kept apart", async (t) => {
  const pupil = await visit(t, `#/${LESSON}`);
  const name = pupil.getByLabel("Your name");
  await name.pressSequentially("Zoé <b>3</b>");
  await press(pupil, "Take 1", "Take 1");
  const teacher = await visit(t, await handedIn(pupil));
  await sees(teacher, "Played by Zoé <b>3</b>.");

  await name.fill("Ada ../Lovelace");
  const file = await downloaded(pupil, "Download record");
  assert.equal(basename(file), "lanista-game-Ada-Lovelace.json");
  await follow(pupil, "Saved");
  await sees(pupil, "Battle of Numbers · Ada ../Lovelace");

  await follow(teacher, "Saved");
  await giveFile(teacher, "Open a record", basename(file), readFileSync(file));
  await button(teacher, "Later →").waitFor();
  await follow(teacher, "Saved");
  const titles = await teacher.getByRole("heading", { level: 3 }).allInnerTexts();
  assert.deepEqual(titles, ["Battle of Numbers · Ada ../Lovelace", "Battle of Numbers · Zoé <b>3</b>"]);
});
