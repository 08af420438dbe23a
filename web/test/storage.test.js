/** What is kept when a page goes in mid-write, when storage is full, and from earlier releases. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as storage from "../../npm/test/storage.js";
import { COIN, editor, rewrite, saved } from "./author.js";
import * as visitor from "./visitor.js";

const { asksBeforeLeaving, fillStorage, makeRoom, stallDatabase, storedValues, untilStored } = storage;
const { downloaded, fixture, follow, goTo, LONG_BOUT, movesOn, newVisitor, press, reload, sees, site, visit } = visitor;

async function otherTab(page, address) {
  const tab = await page.context().newPage();
  await goTo(tab, address);
  return tab;
}

const warningGoes = (page) => page.locator("#messages").getByText("storage is full").waitFor({ state: "detached" });

test("a move that has not reached the database outlasts a reload and a closed tab, and is stored once", async (t) => {
  const page = await visit(t, LONG_BOUT);
  await stallDatabase(page);
  await page.keyboard.type("cs");
  await reload(page);
  assert.deepEqual(await movesOn(page), ["close", "stab"]);

  await stallDatabase(page);
  await page.keyboard.press("d");
  assert.equal(await asksBeforeLeaving(page), false);
  const next = await otherTab(page, "");
  assert.deepEqual(await movesOn(next), ["close", "stab", "duck"]);
  assert.equal(Object.keys(await storedValues(next, "game")).length, 1);
  assert.deepEqual(await next.evaluate(() => Object.keys(localStorage)), []);
});

test("a move that is cut off by a reload does not write over another tab's", async (t) => {
  const one = await visit(t, LONG_BOUT);
  await one.keyboard.press("c");
  await untilStored(one, "game", "turn 2");
  const other = await otherTab(one, "");
  await one.keyboard.press("s");
  await untilStored(one, "game", "turn 3");
  await stallDatabase(other);
  await other.keyboard.press("d");
  // It is the first tab that finds the move in the journal.
  await other.goto("about:blank");
  await reload(one);
  await other.goBack();
  await sees(other, "Both lines of play are kept");
  assert.deepEqual(await movesOn(one), ["close", "stab"]);
  assert.deepEqual(await movesOn(other), ["close", "duck"]);
});

test("an edit that has not reached the database outlasts a reload", async (t) => {
  const page = await visit(t, "#/workshop");
  await stallDatabase(page);
  await rewrite(page, "Rule file", COIN);
  await sees(page, "Saving…");
  await reload(page);
  assert.match(await editor(page).innerText(), /moves\.toss/);
  await saved(page);
});

test("two tabs whose moves in one game both waited for room keep both lines of play", async (t) => {
  const one = await visit(t, "#/numbers");
  await press(one, "Take 1");
  await goTo(one, LONG_BOUT);
  await one.keyboard.press("c");
  await untilStored(one, "game", "turn 2");
  const [other, list] = [await otherTab(one, LONG_BOUT), await otherTab(one, "#/games")];
  await fillStorage(one);
  await one.keyboard.press("s");
  await other.keyboard.press("d");
  for (const tab of [one, other]) await sees(tab, "storage is full");
  await makeRoom(list);
  await visitor.button(list.getByRole("listitem").filter({ hasText: "Numbers" }), "Delete").click();
  for (const tab of [one, other]) await warningGoes(tab);
  for (const tab of [one, other]) await reload(tab);
  assert.deepEqual(await movesOn(one), ["close", "stab"]);
  assert.deepEqual(await movesOn(other), ["close", "duck"]);
});

test("when the browser's own quota refuses a move, the page says so, and stores it once the quota grows", async (t) => {
  const page = await newVisitor(t);
  await goTo(page, "#/games");
  const [browser, { origin }] = [await page.context().newCDPSession(page), new URL(site.url)];
  await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await goTo(page, LONG_BOUT);
  await page.keyboard.press("c");
  await sees(page, "storage is full");
  assert.equal(await asksBeforeLeaving(page), true);
  await browser.send("Storage.overrideQuotaForOrigin", { origin });
  await warningGoes(page);
  await untilStored(page, "game", "turn 2");
});

test("with storage full, a story's place lasts through other views, is never called saved, and waits for room", async (t) => {
  const page = await visit(t, "#/circus");
  const story = page.locator("lanista-story");
  const text = () => story.locator("[part=page]").innerText();
  await sees(page, "Your place is saved");
  const opening = await text();
  await fillStorage(page);
  await story.locator(".choice").first().click();
  await sees(page, "your latest place in Circus Maximus may be lost");
  const place = await text();
  assert.notEqual(place, opening);
  assert.equal(await page.getByText("Your place is saved").isVisible(), false);

  await follow(page, "Learn");
  assert.equal(await asksBeforeLeaving(page), true);
  assert.ok(JSON.parse(readFileSync(await downloaded(page, "Download the save"), "utf8")).ink);
  await follow(page, "Play");
  assert.equal(await text(), place);
  await sees(story, "storage is full or blocked");

  await makeRoom(page);
  await warningGoes(page);
  await sees(page, "Your place is saved");
  assert.equal(await story.getByText("storage is full").count(), 0);
  assert.equal(await (await otherTab(page, "#/circus")).locator("lanista-story [part=page]").innerText(), place);
});

test("a game of an earlier release is shown while there is no room to move it, and is moved later", async (t) => {
  const page = await visit(t, "#/games");
  await page.evaluate((text) => localStorage.setItem("lanista:game:old", text), fixture("stored-game-v1.json"));
  await fillStorage(page);
  await reload(page);
  await sees(page, "turn 3");
  assert.equal(await page.getByText(/Not saved|storage is full/).count(), 0);
  await makeRoom(page);
  await reload(page);
  assert.deepEqual(await storedValues(page, "game"), { old: fixture("stored-game-v1.json") });
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []);
});

test("a project can be named, its sources keep the name, and one with no name goes by its story's title", async (t) => {
  const page = await visit(t, "#/workshop");
  await rewrite(page, "Rule file", COIN);
  const rename = async (name) => {
    await press(page, "Projects", "Rename");
    await page.getByLabel("Project’s name").fill(name);
    await page.keyboard.press("Enter");
    await page.getByLabel("Project’s name").waitFor({ state: "detached" });
    await reload(page);
    return page.locator("main h1").innerText();
  };
  assert.equal(await rename("Year 8 <b>coins</b>"), "Year 8 <b>coins</b>");
  const sources = await downloaded(page, "Download sources");
  assert.equal(await rename(" "), "The Toll Bridge");
  await press(page, "Projects");
  await page.getByLabel("Open sources").setInputFiles(sources);
  await page.getByRole("heading", { name: "Year 8 <b>coins</b>" }).waitFor();
});
