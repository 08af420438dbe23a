// The daily run: its first result always stands.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "../../npm/test/browser.js";
import { gameOn, loseRun, move } from "./runner.js";
import { follow, goTo, newVisitor, panel, press, reload, sees, site } from "./visitor.js";

const NOON = "2027-03-04T12:00:00Z";
const PAST_MIDNIGHT = "2027-03-05T00:01:00Z";

async function arrive(t, time = NOON, address = "") {
  const page = await newVisitor(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.clock.setFixedTime(time);
  await goTo(page, address);
  return page;
}

async function shared(page) {
  await page.bringToFront();
  await press(page, "Share your result");
  await sees(page, "Copied");
  return page.evaluate(() => navigator.clipboard.readText());
}

const bestRuns = (page) => panel(page, "Your best runs").getByRole("listitem").allInnerTexts();
const dayOn = (page) => page.locator(".run-heading p").innerText();

/** It wins the first bout, and so is better than the run of one who only ducks. */
async function playBetter(page) {
  await move(page, "stab").waitFor();
  await page.keyboard.type("sdpprb");
  await page.locator("[data-reward=keep]").click();
  await loseRun(page);
}

/** Checks that the run on `page` is practice, and that the `first` result is all that is shared and listed. */
async function assertPractice(page, first) {
  await sees(page, "That was practice.");
  assert.ok((await gameOn(page)).runSummary().score.wins > 0);
  assert.equal(await shared(page), first);
  assert.deepEqual(
    (await bestRuns(page)).map((run) => run.slice(0, 10)),
    ["Won 0 of 7"],
  );
}

test("the result is a few lines that spoil nothing, and its address gives a friend the same day", async (t) => {
  const page = await arrive(t);
  await loseRun(page);
  for (const text of ["Day 69", "Streak 1", "Next run in 12 h 0 min"]) await sees(page.locator(".run-result"), text);
  await assertAccessible(page);
  const lines = (await shared(page)).split("\n");
  assert.deepEqual([lines[1], lines[3], lines.length], ["🟥⬜⬜⬜⬜⬜⬜", `${site.url}#/run/2027-03-04`, 4]);
  assert.doesNotMatch(lines.join(), /TRAINER/);

  const friend = await arrive(t, PAST_MIDNIGHT, lines[3]);
  assert.equal(await dayOn(friend), "Day 69 · 4 March");
  assert.equal((await gameOn(friend)).runSummary().score.turns, 0);
  await loseRun(friend);
  await press(friend, "Play today’s run");
  assert.equal(await dayOn(friend), "Day 70 · 5 March");
});

test("a tab that was left open plays only practice, once another has the day's result", async (t) => {
  const page = await arrive(t);
  const other = await page.context().newPage();
  await goTo(other, "");
  await page.bringToFront();
  await loseRun(page);
  const first = await shared(page);
  await other.bringToFront();
  await sees(other.locator(".run-heading"), "practice");
  await playBetter(other);
  await assertPractice(other, first);
  await reload(other);
  await assertPractice(other, first);
});

test("to delete the day's run does not undo its result", async (t) => {
  const page = await arrive(t);
  await loseRun(page);
  const first = await shared(page);
  await follow(page, "Saved");
  await press(page, "Delete");
  await sees(page, "Game deleted.");
  await goTo(page, "#/run/daily");
  await reload(page);
  assert.equal(await dayOn(page), "Day 69 · 4 March · practice");
  await playBetter(page);
  await assertPractice(page, first);
});

test("after midnight a reload gives today's run, but one that is under way can be finished and counts", async (t) => {
  for (const address of ["", "#/run/daily"]) {
    const page = await arrive(t, NOON, address);
    await page.keyboard.press("d");
    await page.clock.setFixedTime(PAST_MIDNIGHT);
    await reload(page);
    assert.equal(await dayOn(page), "Day 69 · 4 March");
    await loseRun(page);
    await reload(page);
    assert.equal(await dayOn(page), "Day 70 · 5 March");
    await loseRun(page);
    await sees(page.locator(".run-result"), "Streak 2");
    assert.equal(await page.locator(".past-days li").count(), 2);
  }
});

test("a fresh run that was left unfinished does not hide the day's", async (t) => {
  const page = await arrive(t, NOON, "#/run/fresh");
  await page.keyboard.press("s");
  await follow(page, "Play");
  assert.equal(await dayOn(page), "Day 69 · 4 March");
  await follow(page, "Go on with your unfinished run");
  assert.equal((await gameOn(page)).runSummary().score.turns, 1);
});

test("a run's ending offers a fresh run, which a reload keeps", async (t) => {
  const page = await arrive(t, NOON, "#/run/daily");
  await loseRun(page);
  await press(page, "A fresh run");
  await reload(page);
  const { day, turns } = (await gameOn(page)).runSummary().score;
  assert.deepEqual([day ?? undefined, turns], [undefined, 0]);
});

test("playing on from the review changes nothing of the day", async (t) => {
  const page = await arrive(t);
  await loseRun(page);
  const first = await shared(page);
  await follow(page, "Review that decision");
  await press(page, "Play on from here");
  while (await move(page, "stab").isVisible()) await page.keyboard.type("ppp");
  assert.equal(await page.locator(".run-result").count(), 0);
  await goTo(page, "#/run/daily");
  assert.equal(await shared(page), first);
  assert.equal((await bestRuns(page)).length, 1);
});
