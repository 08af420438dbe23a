import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { unzipSync, zipSync } from "fflate";
import { builtInRules, init } from "lanista";
import { assertAccessible, html, openPage, serve } from "../../npm/test/browser.js";
import { COIN, cell, editor, faults, MAP, pictureWidth, retype, rewrite, saved, startFrom } from "./author.js";
import {
  button,
  downloaded,
  folder,
  follow,
  giveFile,
  lanista,
  press,
  reload,
  sees,
  settled,
  site,
  visit,
} from "./visitor.js";

const STORY = `# title: The Ferry
INCLUDE lanista.ink
INCLUDE far-bank.ink
The river is <i>wide</i>. # IMAGE: map.svg
You have {odds_of("Ann", "Ferryman", "best")} chances.
* [Fight] -> fight("Ann", "Feryman") ->
- -> far_bank
`;
const FAR_BANK = "=== far_bank ===\nThe outcome is {last_outcome()}.\n-> END\n";

/** The Ferryman has no skill, so Ann is sure to win. */
async function playToTheEnd(scope) {
  await sees(scope, "You have 100 chances.");
  assert.equal(await scope.locator("lanista-story i").innerText(), "wide");
  assert.equal(await pictureWidth(scope), 37);
  for (const name of [/^Fight/, /^toss/i, /^Continue/]) await scope.getByRole("button", { name }).click();
  await sees(scope, "The outcome is win.");
}

test("an author writes rules, a cast and a story, and the game plays from a disk, in a frame and in a terminal", async (t) => {
  const page = await visit(t, "#/workshop");
  await rewrite(page, "Rule file", COIN);
  await follow(page, "Cast");
  await cell(page, "name", 2).fill("Ann");
  await cell(page, "name", 3).fill("Ferryman");
  await cell(page, "skill", 3).fill("0");
  await press(page, "Remove row 4");

  await follow(page, "Story");
  await sees(editor(page, "story.ink"), 'fight("Ann", "Ferryman")');
  await rewrite(page, "story.ink", STORY);
  await giveFile(page, "Add a picture", "far-bank.ink", FAR_BANK);
  await sees(faults(page), /Feryman.*Ferryman/);
  assert.match(await faults(page).innerText(), /Line 4.*map\.svg.*Line 6/s);
  await press(page, "Download game");
  await sees(page, "There is no game to download yet.");
  await giveFile(page, "Add a picture", "map.svg", MAP);
  await retype(page, "story.ink", "Feryman", "Ferryman");
  await press(page, "Play");
  await playToTheEnd(page);

  // An edit leaves the author on the page that he was reading, beyond the fight.
  await page.getByLabel("File to edit").selectOption("far-bank.ink");
  await retype(page, "far-bank.ink", "-> END", "You are across.\n-> END");
  await sees(page, "You are across.");
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []);
  await saved(page);
  await reload(page);

  const game = await downloaded(page, "Download game");
  assert.match(game, /the-ferry\.html$/);
  const reader = await openPage(t, site.browser);
  await reader.goto(pathToFileURL(game).href);
  await playToTheEnd(reader);
  writeFileSync(
    `${folder}/host.html`,
    html(`<iframe title="Game" src="the-ferry.html" width="800" height="900"></iframe>`),
  );
  await reader.goto(`${await serve(t, folder)}/host.html`);
  await playToTheEnd(reader.frameLocator("iframe"));

  const sources = unzipSync(readFileSync(await downloaded(page, "Download sources")));
  const names = [
    "cast.csv",
    "far-bank.ink",
    "lanista.ink",
    "map.svg",
    "rules.toml",
    "story.ink",
    "story.ink.json",
    "workshop.json",
  ];
  assert.deepEqual(Object.keys(sources).sort(), names);
  mkdirSync(`${folder}/ferry`);
  for (const name of names) writeFileSync(`${folder}/ferry/${name}`, sources[name]);
  assert.match(
    lanista(["story", `${folder}/ferry/story.ink.json`], "1\ntoss\n"),
    /100 chances.*outcome is win.*You are across/s,
  );

  // As an author would zip the folder again, on another machine.
  const other = await visit(t, "#/workshop/story");
  await press(other, "Projects");
  await giveFile(
    other,
    "Open sources",
    "ferry.zip",
    zipSync({ ferry: { ...sources, "notes.txt": new Uint8Array(1) } }),
  );
  await sees(other, "Left out, as no part of a project: notes.txt.");
  await playToTheEnd(other);
  assert.deepEqual(unzipSync(readFileSync(await downloaded(other, "Download sources"))), sources);
});

test("the starter story reaches its fight under every built-in duel", async (t) => {
  await init(readFileSync(new URL(import.meta.resolve("lanista/lanista.wasm"))));
  const page = await visit(t, "#/workshop/story");
  await page.getByRole("button", { name: /^Fight him/ }).click();
  for (const { name, moves } of builtInRules()) {
    await follow(page, "Rules");
    await startFrom(page, name);
    await follow(page, "Story");
    assert.equal((await faults(page).getByRole("list").innerText()).trim(), "No faults.", name);
    // The dice are fresh, and a foe who has the first go may end the fight with one blow.
    const story = page.locator("lanista-story");
    const wayOn = story.locator(`[data-manoeuvre=${moves[0]}]`).or(story.getByRole("button", { name: "Continue" }));
    await wayOn.first().waitFor();
  }
});

test("a story that loops without end is a fault, and a removed file comes back", async (t) => {
  const page = await visit(t, "#/workshop/story");
  await rewrite(page, "story.ink", "-> round\n=== round ===\nAgain.\n-> round\n");
  await sees(faults(page), /runs on without reaching/);
  await rewrite(page, "story.ink", "INCLUDE lanista.ink\nHello.\n");
  await press(page, "Calls and ink", "attribute_of(who, attribute)");
  await sees(page, /^You have 2 might\.$/);
  await giveFile(page, "Add a picture", "notes.doc", "");
  await sees(page, /notes\.doc was not used/);
  await giveFile(page, "Add a picture", "map.svg", MAP);
  await press(page, "Put in the story: map.svg");
  assert.equal(await pictureWidth(page), 37);
  await press(page, "Files", "Remove: map.svg");
  await sees(faults(page), /map\.svg/);
  await press(page, "Undo");
  await sees(faults(page), "No faults.");
});

test("the story's questions are solved off the page's thread, and its dice fall the same after an edit", async (t) => {
  const page = await visit(t, "#/workshop");
  await rewrite(page, "Rule file", COIN);
  await follow(page, "Story");
  // The engine is sent each request as JSON. Workers have their own `JSON`.
  await page.evaluate(() => {
    const { stringify } = JSON;
    globalThis.asked = [];
    JSON.stringify = (value, ...more) => {
      if (value?.type === "story_call") asked.push(value.arguments[1]);
      return stringify(value, ...more);
    };
  });
  const story = `INCLUDE lanista.ink
Lot {RANDOM(1, 1000000)} has {odds_of("Wren", "Bandit", "best")} chances.
* [Train]
  ~ set_attribute("Wren", "skill", 3)
  Now {odds_of("Wren", "Bandit", "best")}, with {attribute_of("Wren", "skill")} skill.
  -> END`;
  await rewrite(page, "story.ink", story);
  const opening = page.getByText(/^Lot \d+ has 50 chances/);
  const lot = await opening.innerText();
  await press(page, "Train");
  await sees(page, "Now 75, with 3 skill.");
  await retype(page, "story.ink", "Now", "Then");
  await sees(page, "Then 75, with 3 skill.");
  assert.equal(await opening.innerText(), lot);
  const asked = new Set(await page.evaluate(() => globalThis.asked));
  assert.deepEqual([asked.has("attribute_of"), asked.has("odds_of")], [true, false]);
});

for (const [colorScheme, viewport] of [
  ["light", { width: 1366, height: 768 }],
  ["dark", { width: 360, height: 740 }],
]) {
  test(`the workshop passes axe and fits the window, in ${colorScheme} at ${viewport.width} pixels`, async (t) => {
    const page = await visit(t, "#/workshop", { colorScheme, viewport });
    const check = async () => {
      await settled(page);
      await assertAccessible(page);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
    };
    await check();
    await retype(page, "Rule file", "life =", "lief =");
    await press(page, "How to write rules");
    await check();
    await editor(page).press("Control+z");
    await follow(page, "Cast");
    await press(page, "Tune the foes");
    await check();
    await follow(page, "Story");
    await check();
    await press(page, "Calls and ink", "Projects");
    await button(page, "Start a new project").waitFor();
    await check();
  });
}
