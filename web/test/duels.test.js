import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible } from "../../npm/test/browser.js";
import * as visitor from "./visitor.js";

const { downloaded, figure, folder, follow, giveFile, goTo, lanista, panel, percent, press } = visitor;
const { reload, sees, visit } = visitor;

const DUELS = ["gladiators", "gamebook", "d20", "standoff", "siege", "beasts"];
const available = (page) => page.locator("[data-manoeuvre]:not([aria-disabled])");
const json = (...words) => JSON.parse(lanista([...words, "--json"]));

/** Plays the first or the second available move by turns, and gives its name. */
async function playOn(page, turn) {
  const move = available(page).nth(turn % Math.min(2, await available(page).count()));
  const name = await move.getAttribute("data-manoeuvre");
  await move.dispatchEvent("click");
  return name;
}

for (const rules of DUELS) {
  test(`${rules} is played to its end with a hint, a reload and a review, and its record is the terminal's`, async (t) => {
    const page = await visit(t, `#/play?game=duel&rules=${rules}&seed=3&v=1`);
    const moves = [await playOn(page, 0)];
    await press(page, "Hint", "Show the move", "Show every value");
    await sees(panel(page, "Every value"), "Best mix");
    await assertAccessible(page);
    const standing = await page.locator(".plates").innerText();
    await reload(page);
    assert.equal(await page.locator(".plates").innerText(), standing);
    while ((await available(page).count()) > 0) moves.push(await playOn(page, moves.length));

    await press(page, "Review");
    const [mine, native] = [await downloaded(page, "Download record"), `${folder}/${rules}.json`];
    lanista(
      ["duel", "--rules", rules, "--seed", "3", "--record", native],
      `${moves.toSpliced(1, 0, "hint").join("\n")}\n`,
    );
    assert.equal(readFileSync(mine, "utf8"), readFileSync(native, "utf8"));
    assert.equal(await figure(page, "At the start"), percent(json("review", mine).bouts[0].before));
    await assertAccessible(page);
  });
}

test("a duel from the terminal goes on here, through a reward, and each bout is reviewed on request", async (t) => {
  const record = `${folder}/begun.json`;
  // The copy has fresh dice, so the bout that decides the best reward is fought in the terminal.
  lanista(["duel", "--rules", "beasts", "--you", "12/4/9/1", "--seed", "1", "--record", record], "nip\nclaw\nclaw\n");
  const page = await visit(t, "#/games");
  await giveFile(page, "Open a record", "begun.json", readFileSync(record));
  await press(page, "Play on in a copy");
  await sees(page, "8/12");
  await press(page, "YES", "Hint", "Show the move", "Show every value");
  await sees(panel(page, "Every value"), /GROW +\d/);
  await page.keyboard.press("g");
  await page.locator("[data-manoeuvre=claw]").click();
  await press(page, "Review");
  await sees(page, /^Bout 2:/);
  await page.getByLabel("Which to review").selectOption("1");
  await sees(panel(page, "Your reward"), /GROW cost/);
  await follow(page, "Saved");
  await sees(page, "Beasts");
});

const ADDED = `version = 2
extends = "siege"
moves.catapult = { side = "you", help = "Stones fly.", does = 'their.armies -= 3; say "The wall <b>cracks</b>."' }
wording = { title = "Bigger Stones" }`;

test("the page lists the duels, and a move added to a rule file is on the screen, in the coach and in a link", async (t) => {
  const page = await visit(t, "#/duels");
  await assertAccessible(page);
  await follow(page, "Play Sword and d20");
  await page.locator("[data-manoeuvre=lunge]").waitFor();
  await follow(page, "More duels");
  await giveFile(page, "Rule file", "typo.toml", ADDED.replace("armies", "armes"));
  await sees(page, /typo\.toml was not used\. Line 3.*armies/);
  await giveFile(page, "Rule file", "stones.toml", ADDED);
  await page.locator("[data-manoeuvre=catapult]").click();
  await sees(page, "The wall <b>cracks</b>.");
  await sees(page, "7/10");
  await press(page, "Hint", "Show the move", "RULES");
  await sees(panel(page, "The coach"), /^CATAPULT/);
  await sees(page, "Stones fly.");
  await press(page, "On paper");
  await sees(page, "ASSAULT, CATAPULT");

  await goTo(page, "#/setup/duel");
  await giveFile(page, "Rule file", "stones.toml", ADDED);
  await sees(page, "as in armies=10.");
  await page.getByLabel("The foe’s fighter").fill("4");
  await page.waitForFunction(() => /foe=4.*rule_file/.test(document.querySelector("input[readonly]").value));
  const pupil = await visit(t, await page.getByLabel("Link to this setup").inputValue());
  await pupil.keyboard.press("c");
  await sees(pupil, "1/4");
  assert.equal(await pupil.title(), "Bigger Stones · Lanista");
});

test("in rules too large to solve, the coach and the review give estimates", async (t) => {
  const counters = ["a", "b", "c", "e"];
  const rules = `version = 2
extends = "siege"
counters = { ${counters.map((name) => `${name} = { most = 999 }`).join(", ")} }
moves.assault.does = "${counters.map((name) => `my.${name} += d20`).join("; ")}; their.armies -= my.a + my.b > my.c + my.e"
moves.wait = { side = "you" }`;
  const page = await visit(t, "#/duels");
  await giveFile(page, "Rule file", "vast.toml", rules);
  await page.locator("[data-manoeuvre=assault]").click();
  await sees(page, "TURN 2");
  await press(page, "Hint");
  await panel(page, "The coach")
    .getByText(/you win about \d+\.\d% \(±/)
    .waitFor({ timeout: 120_000 });
  assert.doesNotMatch(await panel(page, "The coach").innerText(), /--\w|\de\d/);
  await press(page, "Review");
  await page.getByText("This is an estimate").waitFor({ timeout: 120_000 });
  assert.match(await figure(page, "At the start"), /^about \d+\.\d% \(±/);
});

test("the learner can be chosen for a game", async (t) => {
  const page = await visit(t, "#/setup/duel");
  await page.getByLabel("How the foe plays").selectOption("learner");
  await page.waitForFunction(() => document.querySelector("input[readonly]").value.includes("opponent=learner"));
});
