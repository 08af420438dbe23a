import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { fightOn } from "../../npm/test/browser.js";
import * as visitor from "./visitor.js";

const { button, downloaded, fixture, folder, follow, giveFile, goTo, LONG_BOUT, lanista } = visitor;
const { movesOn, press, recordOn, sees, settled, visit } = visitor;

const LINKS = JSON.parse(fixture("links-v1.json"));

async function linkOn(page, label, holding) {
  const box = await page.getByLabel(label).and(page.locator("input")).elementHandle();
  await page.waitForFunction(([input, text]) => input.value.includes(text), [box, holding]);
  return box.inputValue();
}

test("a link carries a finished game to another browser", async (t) => {
  const sender = await visit(t, "#/play?game=gladiators&you=5/10/10&foe=8/11/10&single=on&v=1");
  await fightOn(sender);
  await press(sender, "Link to this game");
  const receiver = await visit(t, await linkOn(sender, "Link to this game", "v=1"));
  await sees(receiver, "At the end");
  assert.deepEqual(await recordOn(receiver), await recordOn(sender));
});

test("a teacher is warned of an opening that cannot be won", async (t) => {
  const teacher = await visit(t, "#/setup/numbers");
  const warning = teacher.getByText("No one can beat the machine");
  await teacher.getByLabel("Hints off").check();
  await teacher.getByLabel("Play limit").fill("3");
  await teacher.getByLabel("Goal").fill("21");
  await warning.waitFor();
  await teacher.getByLabel("The other side starts").check();
  await warning.waitFor({ state: "detached" });
});

test("a teacher's link carries the whole setup, and names in it stay text", async (t) => {
  const teacher = await visit(t, "#/setup/gladiators");
  await giveFile(
    teacher,
    "Rule file",
    "class.toml",
    'version = 1\n[wording]\nstab = "JAB"\n[habits.timid]\nduck = 1\n',
  );
  await teacher.getByLabel("How the foe plays").selectOption("timid");
  await teacher.getByLabel("Your fighter").fill("6/12");
  await teacher.getByRole("alert").filter({ hasText: "6/12" }).waitFor();
  const entries = {
    "Your fighter": "6/12/9",
    "foe’s fighter": "7/13/8",
    "foe’s name": "<b>Ox</b> & é",
    Seed: "18446744073709551615",
  };
  for (const [label, value] of Object.entries(entries)) await teacher.getByLabel(label).fill(value);
  await teacher.getByLabel("Hints off").check();

  const pupil = await visit(t, await linkOn(teacher, "Link to this setup", "hints=off"));
  await pupil.getByRole("button", { name: /^JAB/ }).click();
  await sees(pupil, "<b>Ox</b> & é RESPONDS WITH A DUCK");
  assert.equal(await button(pupil, "Hint").isVisible(), false);
  const { dice, log } = await recordOn(pupil);
  assert.equal(dice.seeded.seed, entries.Seed);
  assert.deepEqual(log[0].bout, {
    you: { strength: 6, constitution: 12, dexterity: 9 },
    foe: { strength: 7, constitution: 13, dexterity: 8 },
  });
  await follow(pupil, "Saved");
  await sees(pupil, "against <b>Ox</b> & é");
});

test("links of version 1 open", async (t) => {
  const page = await visit(t, LINKS.numbers);
  await sees(page, "subtract from 2 to 5 from the goal. Whoever takes the last one wins.");
  await sees(page, "Player 2, take how many?");
  await goTo(page, LINKS.gladiators);
  await page.getByRole("button", { name: /^JAB/ }).click();
  await sees(page, "OX RESPONDS WITH A DUCK");
  await goTo(page, LINKS.record);
  await sees(page, "you v CLIVE, strength 5 v 8, constitution 10 v 11, dexterity 10 v 10");
});

test("the page's record is the command line's, byte for byte, against the perfect foe too", async (t) => {
  const page = await visit(t, "#/play?game=gladiators&rules=arena&you=5/20/10&foe=5/20/10&opponent=perfect&seed=9&v=1");
  for (const key of "csbpd") {
    await page.keyboard.press(key);
    await settled(page);
  }
  const flags = ["--rules", "arena", "--you", "5/20/10", "--foe", "5/20/10", "--opponent", "perfect", "--seed", "9"];
  lanista(["gladiators", ...flags, "--record", `${folder}/native.json`], "c\ns\nb\np\nd\n");
  const record = await downloaded(page, "Download record");
  assert.equal(readFileSync(record, "utf8"), readFileSync(`${folder}/native.json`, "utf8"));
  assert.match(lanista(["resume", record]), /TURN NUMBER 6/);
});

test("a record from the command line goes on in the page, and a bad one is refused", async (t) => {
  lanista(["gladiators", "--you", "5/30/10", "--foe", "5/30/10", "--record", `${folder}/begun.json`], "p\nd\n");
  const record = readFileSync(`${folder}/begun.json`, "utf8");
  const page = await visit(t, "#/games");
  const faults = [
    [record.slice(0, 300), /damaged/],
    [record.replace(/"version": \d+/, '"version": 99'), /version 99/],
    [Buffer.alloc(17 << 20), /larger than 16 MB/],
  ];
  for (const [content, message] of faults) {
    await giveFile(page, "Open a record", "bad.json", content);
    await sees(page, message);
  }
  await giveFile(page, "Open a record", "begun.json", Buffer.from(`\ufeff${record}`, "utf16le"));
  await press(page, "Play on in a copy");
  await page.locator("[data-manoeuvre=bash]").click();
  assert.deepEqual(await movesOn(page), ["parry", "duck", "bash"]);
});

test("a bad link says what is wrong with it, and the game in hand is kept", async (t) => {
  const page = await visit(t, LONG_BOUT);
  await page.keyboard.press("c");
  const faults = [
    ["#/play?game=numbers&goal=2", /cut short/],
    ["#/play?game=numbers&v=2", /reads only version 1/],
    ["#/play?game=chess&v=1", /must name a game/],
    ["#/play?game=numbers&<b>gaol=9&v=1", /“<b>gaol”, which is no setting/],
    ["#/play?game=numbers&goal=%E0%A4&v=1", /whole number/],
    ["#/play?game=numbers&hints=maybe&v=1", /on or off/],
    ["#/play?game=numbers&limit=2&least=3&v=1", /below the smallest play/],
    ["#/play?game=gladiators&opponent=perfekt&v=1", /did you mean “perfect”/],
    ["#/play?game=gladiators&opponent=host&v=1", /a program drives/i],
    [LINKS.record.replace(/.{9}&v=1$/, "&v=1"), /link is damaged/],
    [`#/review/record?data=${deflateSync(Buffer.alloc(17 << 20)).toString("base64url")}&v=1`, /more than 16 MB/],
    ["#/game/unknown", /not saved in this browser/],
    ["#/constructor", /nothing at this address/],
  ];
  for (const [address, message] of faults) {
    await goTo(page, address);
    assert.match(await page.getByRole("alert").innerText(), message);
  }
  await follow(page, "Play");
  assert.deepEqual(await movesOn(page), ["close"]);
});
