import assert from "node:assert/strict";
import { test } from "node:test";
import { fightOn } from "../../npm/test/browser.js";
import { button, follow, LONG_BOUT, lanista, movesOn, press, recordOn, sees, visit } from "./visitor.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

test("a published career is fought to its end, and another can begin", async (t) => {
  const page = await visit(t, "#/gladiators", { reducedMotion: "no-preference" });
  await fightOn(page);
  if (await button(page, "NO").isVisible()) await press(page, "NO");
  assert.ok((await movesOn(page)).length > 1);
  await page.locator("lanista-fight").getByRole("button", { name: "New game" }).click();
  await page.locator("[data-manoeuvre=stab]").waitFor();
  assert.deepEqual(await movesOn(page), []);
});

test("a win in the arena leads through training to the next foe, and a yield ends the career", async (t) => {
  const page = await visit(t, "#/play?game=gladiators&rules=arena&you=9/60/10&foe=1/1/0&opponent=duck&seed=1&v=1");
  await page.locator("[data-manoeuvre=close]").click();
  await fightOn(page);
  await press(page, "YES");
  await page.getByRole("button", { name: /^TRAIN/ }).click();
  await press(page, "YIELD", "YIELD? YES");
  const entries = (await recordOn(page)).log.map((entry) => Object.keys(entry)[0]).filter((kind) => kind !== "turn");
  assert.deepEqual(entries, ["bout", "recovery", "training", "bout", "yield"]);
});

test("a fight is played by keyboard, and each turn is announced", async (t) => {
  const page = await visit(t, LONG_BOUT);
  await page.keyboard.press("s");
  assert.match(await page.locator("lanista-fight [aria-live]").textContent(), /STAB.*RESPONDS WITH/s);
  await page.keyboard.press("c");
  assert.deepEqual(await movesOn(page), ["stab", "close"]);
});

test("Battle of Numbers is won by tapping counters on a phone", async (t) => {
  const page = await visit(t, "#/play?game=numbers&goal=20&limit=3&v=1", PHONE);
  // Tapping a counter takes it too, so these leave 17, 13, 9, 5 and 1.
  for (const counter of ["18", "14", "10", "6", "2"])
    await page.locator(".tray").getByText(counter, { exact: true }).tap();
  assert.match(await page.locator("lanista-numbers [aria-live]").textContent(), /leaving 1\. You win\./);
  await press(page, "Play again");
  await sees(page, "won 1");
  await sees(page, "The goal is 20");
});

test("two people share a Battle of Numbers by keyboard, and the last counter can win", async (t) => {
  const page = await visit(t, "#/play?game=numbers&goal=15&limit=12&two_players=on&last_wins=on&v=1");
  await page.keyboard.type("12\n");
  await sees(page, "Player 2, take how many?");
  await page.keyboard.type("3\n");
  await sees(page, "Player 2 wins.");
});

test("a goal of 10^18 is played exactly, and a wrong play is refused", async (t) => {
  const page = await visit(t, "#/play?game=numbers&goal=1000000000000000000&limit=999999999999999999&v=1");
  const take = async (count) => {
    await page.getByLabel("How many").fill(count);
    await press(page, "Take");
  };
  await take("1.5");
  await sees(page, "Type a whole number");
  await take("0");
  await sees(page, "a play runs from 1 to");
  await take("999,999,999,999,999,999");
  await sees(page, "You win.");
});

async function typeLines(page, lines) {
  for (const line of lines) {
    await page.getByLabel("Your command").fill(line);
    await page.keyboard.press("Enter");
  }
  return page.getByRole("log").textContent();
}

test("the 1970 machine prints on the teletype what it prints on the command line", async (t) => {
  const page = await visit(t, "#/teletype");
  await follow(page, "The 1970 machine, with its own dice");
  const lines = ["13", ...Array(10).fill("12")];
  const paper = await typeLines(page, lines);
  assert.match(paper, /GOAL = {2}110\.0000 PLAY LIMIT = {3}12\.0000.*PLEASE MAKE A LEGAL PLAY.*YOU HAVE JUST LOST/s);
  assert.equal(paper, lanista(["numbers", "--pdp8"], `${lines.join("\n")}\n`).trimEnd());
});

test("so does Gladiators, to the death", async (t) => {
  const page = await visit(t, "#/teletype/play?game=gladiators&you=5/3/1&foe=9/30/10&opponent=bash&seed=7&v=1");
  const paper = await typeLines(page, ["WHAT", "STAB"]);
  const flags = ["--you", "5/3/1", "--foe", "9/30/10", "--opponent", "bash", "--seed", "7"];
  assert.match(paper, /VALID COMMANDS ARE.*SNUFFED IT/s);
  assert.equal(paper.replace("[THE END]", "").trim(), lanista(["gladiators", ...flags], "WHAT\nSTAB\n").trim());
});

test("the teletype states the play limit of the game under way", async (t) => {
  const page = await visit(t, "#/teletype/play?game=numbers&goal=2&seed=1&v=1");
  const limits = new Set();
  for (let game = 0; game < 4; game++) {
    const [, limit] = [...(await typeLines(page, ["1"])).matchAll(/PLAY LIMIT = +(\d+)/g)].at(-1);
    assert.match(await page.getByText("Type your play").innerText(), new RegExp(`from 1 to ${limit} from`));
    limits.add(limit);
  }
  assert.ok(limits.size > 1);
});
