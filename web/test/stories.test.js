import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { fightOn, html, openPage, repository, serve } from "../../npm/test/browser.js";
import { picture } from "../../npm/test/media.js";
import * as visitor from "./visitor.js";

const { button, downloaded, folder, giveFile, newVisitor, reload, sees, site, visit } = visitor;

const fixture = (name) => readFileSync(repository(`crates/cli/tests/fixtures/stories/${name}`));
const BRIDGE = fixture("bridge.ink.json");
const circus = (name) => readFileSync(repository(`crates/cli/story/${name}`));

/** Presses whatever comes first, a choice, a stab or a play, until `goal` is in sight. */
async function readOn(page, goal) {
  const next = page.locator("lanista-story").locator(".choices button, [data-manoeuvre=stab], button[data-count]");
  for (let presses = 0; !(await goal.isVisible()); presses++) {
    assert.ok(presses < 1000, "the story does not get there");
    await next.first().evaluate((element) => element.click());
  }
}

test("Circus Maximus is read to an ending, through a hint and a reload in mid-fight", async (t) => {
  const page = await visit(t, "#/circus");
  const fight = page.locator("lanista-fight");
  await readOn(page, fight);
  await fight.locator("[data-manoeuvre=close]").click();
  await fight.getByRole("button", { name: /hint/i }).click();
  await sees(fight.locator("[part=hint]"), /\w{4}/);
  const log = await fight.locator("[part=log]").innerText();
  await reload(page);
  assert.equal(await fight.locator("[part=log]").innerText(), log);
  await readOn(page, page.getByText("THE END", { exact: true }));
});

test("Play goes on with the story if that had the latest move", async (t) => {
  const page = await visit(t, "#/circus");
  const play = async (shown) => {
    await page.goto("about:blank");
    await page.goto(site.url);
    await page.locator(shown).waitFor();
  };
  await sees(page, "Your father borrowed");
  await play("lanista-fight");
  await page.locator("[data-manoeuvre=stab]").click();

  await page.goto(`${site.url}#/circus`);
  await button(page, /I herded goats/).click();
  await play("lanista-story");
  await sees(page, "Three weeks remain");

  await page.getByRole("link", { name: "Gladiators", exact: true }).click();
  await page.locator("[data-manoeuvre=retreat]").click();
  await play("lanista-fight");
  assert.equal(await page.locator("lanista-story").count(), 0);
});

test("two tabs of Circus Maximus keep both places", async (t) => {
  const ahead = await visit(t, "#/circus");
  await button(ahead, /I herded goats/).click();
  const behind = await ahead.context().newPage();
  await behind.goto(`${site.url}#/circus`);
  await sees(behind, "Three weeks remain");
  for (let week = 0; week < 2; week++) await button(ahead, /Hack at the post/).click();
  await button(behind, /Run the Aventine/).click();
  await sees(behind, "both places are kept");
  await reload(ahead);
  await sees(ahead, "One week remains");
});

test("a story is played, and published as one file that keeps its place on a disk and in a frame", async (t) => {
  const author = await visit(t, "#/publish");
  await giveFile(author, "Compiled story", "bridge.ink", "A troll bars the bridge.");
  await sees(author, "not a compiled ink story");
  await giveFile(author, "Compiled story", "bridge.json", BRIDGE);
  await button(author, "Fight him").click();
  await fightOn(author);
  await author.getByLabel("Title").fill("</title><b>Troll");
  const file = await downloaded(author, "Download one HTML file");
  assert.match(file, /title-b-troll\.html$/);

  const playAcrossReload = async (page, scope) => {
    await sees(scope, "</title><b>Troll");
    await button(scope, "Play him for the toll").click();
    await button(scope, "Take 3").click();
    await page.reload();
    await sees(scope, "You take 3, leaving 17.");
  };
  const onDisk = await newVisitor(t);
  await onDisk.goto(pathToFileURL(file).href);
  await playAcrossReload(onDisk, onDisk);

  const frame = `<iframe title="Game" width="800" height="700" src="${await serve(t, folder)}/title-b-troll.html"></iframe>`;
  writeFileSync(`${folder}/host.html`, html(frame));
  const hosted = await openPage(t, site.browser);
  await hosted.goto(`${await serve(t, folder)}/host.html`);
  await playAcrossReload(hosted, hosted.frameLocator("iframe"));
});

test("a wrong file is told for what it is", async (t) => {
  const page = await visit(t, "#/publish");
  for (const [drop, name, content, cause] of [
    ["Compiled story", "wolf.png", picture(2, 2), "It is a picture, not a compiled ink story"],
    ["Compiled story", "save.json", fixture("save-v1-inkjs.json"), "It is not a compiled ink story"],
    ["Rule file", "bridge.json", BRIDGE, "It is a compiled ink story, not a rule file"],
    ["Roster", "potions.toml", fixture("potions.toml"), "It is a rule file, not a roster"],
  ]) {
    await giveFile(page, drop, name, content);
    await sees(page, `${name} was not used. ${cause}`);
  }
});

test("a story asks for the roster and the rule file that it names", async (t) => {
  const page = await visit(t, "#/publish");
  await giveFile(page, "Compiled story", "circus.json", circus("circus.ink.json"));
  await sees(page, "needs its roster");
  assert.ok(await button(page, "Download one HTML file").isDisabled());
  await giveFile(page, "Roster", "circus.csv", circus("circus.csv"));
  await sees(page, "needs its rule file");
  await giveFile(page, "Rule file", "circus.toml", circus("circus.toml"));
  assert.match(await downloaded(page, "Download one HTML file"), /circus-maximus\.html$/);
});

test("a compiled story is published with its emphasis and the pictures that are given", async (t) => {
  const page = await visit(t, "#/publish");
  await giveFile(page, "Compiled story", "tags.json", fixture("tags.ink.json"));
  await sees(page, "[Picture: wolf.png]");
  await sees(page, /here is no picture named “wolf.png”/);
  await giveFile(page, "Pictures and sounds", "wolf.png", "Not found");
  await sees(page, "“wolf.png” is not a picture");
  await giveFile(page, "Pictures and sounds", "notes.txt", "Mine");
  await sees(page, /notes.txt is not a picture, a sound or a style sheet/i);
  await giveFile(page, "Pictures and sounds", "holiday.png", picture(9, 7));
  await sees(page, "The story does not use holiday.png, so it is left out.");
  await giveFile(page, "Pictures and sounds", "wolf.png", picture(40, 30));
  await page.getByRole("img", { name: "wolf" }).waitFor();
  const reader = await newVisitor(t);
  const file = await downloaded(page, "Download one HTML file");
  assert.ok(!readFileSync(file, "utf8").includes(picture(9, 7).toString("base64")));
  await reader.goto(pathToFileURL(file).href);
  await reader.getByRole("img", { name: "wolf" }).waitFor();
  assert.equal(await reader.locator(".danger i").innerText(), "very");
  await page.getByLabel("Show emphasis").uncheck();
  await sees(page, "A <i>very</i>");
});

test("the Twine script is copied with the rules and the cast in it", async (t) => {
  const page = await visit(t, "#/publish");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Copy the Twine script").click();
  await sees(page, "needs a cast");
  await giveFile(page, "Rule file", "potions.toml", fixture("potions.toml"));
  await sees(page, "potions.toml");
  await giveFile(page, "Roster", "cast.csv", "name,hp,power,potions,sting\nAnn,10,2,1,d4");
  await sees(page, "cast.csv");
  await button(page, "Copy the Twine script").click();
  await sees(page, "Copied.");
  const script = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(script.slice(0, 2000), /\[moves.drink\].*Ann,10,2,1,d4/s);
});
