/** What release 0.3.0 stored, and the links and sources that it gave out. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { restoreStorage } from "../../npm/test/storage.js";
import { editor, pictureWidth } from "./author.js";
import * as visitor from "./visitor.js";

const { figure, fixture, follow, giveFile, goTo, movesOn, newVisitor, panel, press, sees, site, visit } = visitor;

/** Someone who lost the runs of 3 and 4 March, wrote a project, and closed the page as a fight's third move was stored. */
async function comeBack(t, address, change = (stored) => stored) {
  const page = await newVisitor(t);
  await page.clock.setSystemTime("2027-03-04T18:00:00Z");
  await page.goto(`${site.url}icon.svg`);
  await restoreStorage(page, change(fixture("database-v1.json")));
  await goTo(page, address);
  return page;
}

async function assertIsTheProject(page) {
  await page.getByRole("heading", { name: "Year 8" }).waitFor();
  await sees(page.locator("lanista-story"), "The water is cold.");
  assert.equal(await pictureWidth(page), 37);
  await follow(page, "Rules");
  assert.equal(await figure(page, "You win"), "50.0%");
}

test("a game in version 1 of the database goes on, with the move that was only in the journal", async (t) => {
  const page = await comeBack(t, "#/games");
  await sees(page, "Gladiators · Ada");
  await goTo(page, "#/game/m64y2jfxwnv8");
  await page.keyboard.press("p");
  assert.deepEqual(await movesOn(page), ["close", "stab", "duck", "parry"]);
});

test("daily results and best runs in version 1 of the database are shown", async (t) => {
  const page = await comeBack(t, "#/run/daily");
  for (const text of ["Day 69", "Streak 2"]) await sees(page.locator(".run-result"), text);
  const days = await page.locator(".past-days li").evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
  assert.deepEqual(days, ["2027-03-03: won 0 of 7", "2027-03-04: won 0 of 7"]);
  assert.equal(await panel(page, "Your best runs").getByRole("listitem").count(), 2);
});

test("a daily result from a later release is passed over, and the others stand", async (t) => {
  const later = (stored) => stored.replace('lanista-days\\",\\"version\\":1', 'lanista-days\\",\\"version\\":99');
  const page = await comeBack(t, "#/run/daily", later);
  await sees(page.locator(".run-result"), "Streak 1");
});

test("a project in version 1 of the database opens with its name, its picture and its history", async (t) => {
  const page = await comeBack(t, "#/workshop/story");
  await assertIsTheProject(page);
  await press(page, "Undo");
  assert.match(await editor(page).innerText(), /A small duel to make your own/);
});

test("sources of version 1 that have a name and an ifid open whole", async (t) => {
  const page = await visit(t, "#/workshop/story");
  const zip = readFileSync(new URL("fixtures/sources-v1-named.zip", import.meta.url));
  await press(page, "Projects");
  await giveFile(page, "Open sources", "year 8.zip", zip);
  await assertIsTheProject(page);
});

test("a link of version 1 opens with the name that is in its record", async (t) => {
  const page = await visit(t, JSON.parse(fixture("links-v1-signed.json")).record);
  await sees(page, "Played by Ada.");
  assert.deepEqual(await movesOn(page), ["close", "stab"]);
});
