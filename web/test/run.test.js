// The Games: a run from the first visit to its summing up.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "lanista";
import { assertAccessible, assertInView } from "../../npm/test/browser.js";
import { fillStorage, makeRoom, storedValues } from "../../npm/test/storage.js";
import { gameOn, loseRun, move, repeatToTheEnd } from "./runner.js";
import {
  downloaded,
  fixture,
  follow,
  goTo,
  lanista,
  newVisitor,
  panel,
  press,
  reload,
  sees,
  settled,
  visit,
} from "./visitor.js";

const BEST_RUNS = "lanista:best-runs";

const bestRuns = (page) => panel(page, "Your best runs").getByRole("listitem").allInnerTexts();
const storedLists = async (page) => Object.values(await storedValues(page, "runs"));
async function visitWith(t, entries, address, options) {
  const page = await visit(t, "#/games", options);
  await page.evaluate((entries) => void Object.assign(localStorage, entries), entries);
  await reload(page);
  await goTo(page, address);
  return page;
}

test("the page opens on the run of the day in UTC, and each original is one click away", async (t) => {
  const page = await newVisitor(t, { timezoneId: "Pacific/Auckland" });
  await page.clock.setFixedTime("2027-03-04T23:30:00Z");
  await goTo(page, "");
  await sees(page, "The daily run of 2027-03-04");
  assert.equal((await gameOn(page)).save(), Game.dailyRun("2027-03-04").save());
  await follow(page, "On paper");
  await sees(page, "Gladiators, on the teletype");
  for (const [tab, control] of [
    ["Gladiators", "[data-manoeuvre=close]"],
    ["Battle of Numbers", "lanista-numbers"],
  ]) {
    await goTo(page, "#/");
    await sees(page, "THE TRAINER");
    await follow(page, tab);
    await page.locator(control).waitFor();
  }
});

test("the first screen has a title, the day and the first move, and no block of rules", async (t) => {
  const page = await newVisitor(t, { viewport: { width: 360, height: 640 } });
  await page.clock.setFixedTime("2027-01-01T12:00:00Z");
  await goTo(page, "");
  await assertInView(page, [".intro"]);
  for (const text of ["The Games", "Day 7 · 1 January"]) {
    const { y, height } = await page.locator(".run-heading").getByText(text).boundingBox();
    assert.ok(y >= 0 && height > 10, text);
  }
  assert.equal(await page.getByText("whoever runs out of heart").count(), 0);
});

test("doing as the trainer says wins unhurt, and the stall follows with no question", async (t) => {
  const page = await visit(t, "#/run/3", { viewport: { width: 360, height: 640 } });
  const orders = [];
  while (await move(page, "stab").isVisible()) {
    orders.push((await page.locator(".intro").innerText()).match(/\b(STAB|PARRY|DUCK|BASH|REST|RAISE)\b/g).at(-1));
    await move(page, orders.at(-1).toLowerCase()).click();
    await settled(page);
  }
  assert.deepEqual(orders, ["STAB", "DUCK", "PARRY", "PARRY", "RAISE", "BASH"]);
  assert.equal(await page.locator("[data-reward] svg").count(), 3);
  await assertInView(page, [".intro"]);
  await page.locator("[data-reward=shield]").click();
  await reload(page);
  assert.equal((await gameOn(page)).runSummary().bouts[0].life, 10);
  await sees(page.locator(".run-bouts"), "Shield");
  assert.deepEqual(await page.locator(".badge").allInnerTexts(), ["SHIELD"]);
  await move(page, "stab").click();
  await sees(page.locator(".intro"), "He is always well prepared");
  await sees(page.locator(".exchange"), /your STAB/i);
  assert.doesNotMatch(await page.locator("body").innerText(), /career|ladder|teletype|hand (it )?in|version 2/i);
});

test("the end names the costliest decision, and a link leads to its review", async (t) => {
  const page = await visit(t, "#/run/7");
  await loseRun(page);
  const game = await gameOn(page);
  const [{ headline }, { costliest }] = [game.runSummary(), game.review()];
  await sees(panel(page, "How it went"), costliest.text);
  await assertAccessible(page);
  assert.ok(lanista(["review", await downloaded(page, "Download record")]).includes("THE TRAINER"));

  await press(page, "Link to its review");
  const friend = await visit(t, await page.getByRole("textbox", { name: "Link to this game" }).inputValue());
  await sees(friend, headline);
  await follow(friend, "Play");
  assert.deepEqual(await bestRuns(friend), []);

  await follow(page, "Review that decision");
  const turns = game.reviewBout(costliest.bout).bouts[0].turns;
  await sees(page, `just before turn ${turns.find(({ at }) => at === costliest.at).turn}.`);
  await press(page, "Play on from here");
  assert.equal((await gameOn(page)).runSummary(), undefined);
});

test("best runs outlast a reload, and only a hint that was shown marks one as helped", async (t) => {
  const page = await visit(t, "#/run/7");
  await loseRun(page);
  await goTo(page, "#/games");
  await goTo(page, "#/run/7");
  await press(page, "Hint", "Show the move");
  await reload(page);
  await loseRun(page);
  await reload(page);
  const [unaided, helped, ...others] = await bestRuns(page);
  assert.match(unaided, /with no hints; THE TRAINER had \d left\s+Seed 7$/);
  assert.match(helped, /with 1 hint; THE TRAINER had \d left\s+Seed 7 · helped · this run$/);
  assert.deepEqual(others, []);
});

test("a run and a list of best runs stored by version 1 go on, and the champion tells what he read", async (t) => {
  const entries = { "lanista:game:old": fixture("stored-run-v1.json"), [BEST_RUNS]: fixture("best-runs-v1.json") };
  const page = await visitWith(t, entries, "#/", { viewport: { width: 360, height: 640 } });
  const earlier = await bestRuns(page);
  assert.deepEqual(earlier.map((run) => /helped/.test(run)).sort(), [false, true]);
  await follow(page, "Go on with your unfinished run");
  await sees(page, "THE CHAMPION");
  await repeatToTheEnd(page, "se");
  await assertInView(page, [".intro"]);
  const read = (await gameOn(page)).events.filter(({ type }) => type === "read");
  assert.ok(read.length > 0);
  for (const { text } of read) await sees(page.locator(".intro"), text);
  assert.equal((await bestRuns(page)).length, earlier.length + 1);
});

test("a list of best runs that is damaged or too new is left as it is", async (t) => {
  const tooNew = JSON.stringify({ ...JSON.parse(fixture("best-runs-v1.json")), version: 2 });
  for (const text of ['{"format":"lanista-ru', tooNew]) {
    const page = await visitWith(t, { [BEST_RUNS]: text }, "#/run/7");
    await loseRun(page);
    await sees(page, "A stored list is damaged, or comes from a later release");
    assert.ok((await storedLists(page)).includes(text));
    assert.equal((await bestRuns(page)).length, 1);
  }
});

test("a best run that full storage refused is stored once there is room", async (t) => {
  const page = await visit(t, "#/run/7");
  await fillStorage(page);
  await loseRun(page);
  await sees(panel(page, "Your best runs"), "not saved");
  await makeRoom(page);
  await page.getByText("storage is full").waitFor({ state: "detached" });
  assert.equal(Game.bestRuns((await storedLists(page))[0]).runs[0].seed, "7");
});

test("an address that names no run, or rules that are not Gladiators', is explained", async (t) => {
  const page = await newVisitor(t);
  for (const [address, message] of [
    ["#/run/soon", /a run is “daily”, “fresh”, a day/i],
    ["#/run/2027-13-01", /is not a day/],
    ["#/run/2026-02-31", /is not a day/],
    ["#/run/2999-01-01", /has not come yet/],
    [`#/run/${"9".repeat(21)}`, /seed/],
  ]) {
    await goTo(page, address);
    assert.match(await page.getByRole("alert").innerText(), message);
  }
});
