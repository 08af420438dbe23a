import assert from "node:assert/strict";
import { test } from "node:test";
import { fightOn, tapRepeatedly } from "../../npm/test/browser.js";
import { button, goTo, LONG_BOUT, movesOn, press, recordOn, reload, sees, settled, visit } from "./visitor.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
/** The foe falls to the first blow that reaches him. */
const EASY_LADDER = "#/play?game=gladiators&rules=arena&you=20/60/10&foe=1/1/0&opponent=close&seed=1&v=1";

const entriesOn = async (page) =>
  (await recordOn(page)).log.map((entry) => (typeof entry === "string" ? entry : Object.keys(entry)[0]));

for (const [hand, screen, how] of [
  ["a mouse", {}, {}],
  ["a finger", PHONE, { touch: true }],
]) {
  test(`a double tap on Delete with ${hand} deletes one game`, async (t) => {
    const page = await visit(t, LONG_BOUT, screen);
    await page.keyboard.press("c");
    await press(page, "New game");
    await page.keyboard.press("s");
    await goTo(page, "#/games");
    await tapRepeatedly(button(page, "Delete"), 2, how);
    await button(page, "Undo").waitFor();
    await reload(page);
    assert.equal(await page.getByRole("listitem").count(), 1);
  });

  test(`a double tap on YIELD with ${hand} only asks, and a tap after a pause answers`, async (t) => {
    const page = await visit(t, EASY_LADDER, screen);
    await tapRepeatedly(button(page, "YIELD"), 2, how);
    assert.deepEqual(await entriesOn(page), ["bout"]);
    await tapRepeatedly(button(page, "YIELD? YES"), 1, how);
    assert.deepEqual(await entriesOn(page), ["bout", "yield"]);
  });

  test(`a double tap with ${hand} on a move makes it once, and a tap after a pause makes it again`, async (t) => {
    const page = await visit(t, LONG_BOUT, screen);
    const parry = page.locator("[data-manoeuvre=parry]");
    await (how.touch ? tapRepeatedly(parry, 2, how) : parry.dblclick());
    await page.waitForTimeout(400);
    await tapRepeatedly(parry, 1, how);
    assert.deepEqual(await movesOn(page), ["parry", "parry"]);
  });

  test(`a double tap with ${hand} on the winning play does not start the next game`, async (t) => {
    const page = await visit(t, "#/play?game=numbers&goal=3&limit=3&v=1", screen);
    await tapRepeatedly(button(page, "Take 2"), 2, how);
    assert.ok(await button(page, "Play again").isVisible());
    await sees(page, "You win.");
  });
}

test("a held Enter presses once, and a second Enter does not answer the question that the first raised", async (t) => {
  const page = await visit(t, EASY_LADDER);
  await button(page, "Hint").focus();
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await settled(page);
  assert.ok(await button(page, "Show the move").isVisible());

  await button(page, "YIELD").focus();
  await page.keyboard.type("\n\n");
  assert.ok(await button(page, "YIELD? YES").isVisible());
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  assert.deepEqual(await entriesOn(page), ["bout", "hint", "yield"]);
});

test("leaving a ladder says so, and asks", async (t) => {
  const page = await visit(t, EASY_LADDER, PHONE);
  await fightOn(page);
  await tapRepeatedly(button(page, "NO"), 3, { touch: true });
  await sees(page, "Leave the ladder after bout 1 of 9?");
  await press(page, "Stay");
  await page.keyboard.type("nn");
  assert.ok(!(await entriesOn(page)).includes("stop"));
  await press(page, "Leave the ladder");
  assert.equal((await entriesOn(page)).at(-1), "stop");
});

test("a double tap on the winning counter misses whatever comes to lie there", async (t) => {
  const page = await visit(t, "#/play?game=numbers&goal=3&limit=3&v=1", PHONE);
  // As a story does, this puts a control where the board was.
  await page.locator("lanista-numbers").evaluate((board) => {
    const link = Object.assign(document.createElement("a"), { href: "#/games", textContent: "Onward" });
    Object.assign(link.style, { position: "fixed", inset: 0 });
    board.addEventListener("lanista-outcome", () => document.body.append(link));
  });
  await tapRepeatedly(page.locator(".tray").getByText("2", { exact: true }), 3, { touch: true });
  await sees(page, "Onward");
  assert.match(page.url(), /goal=3/);
});
