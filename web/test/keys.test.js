import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { LONG_BOUT, movesOn, recordOn, sees, visit } from "./visitor.js";

const numbers = (limit) => `#/play?game=numbers&goal=100&limit=${limit}&two_players=on&v=1`;
const playsOn = async (page) => (await recordOn(page)).log.flatMap(({ take }) => take?.count ?? []);

/** Presses the keys at these places on a keyboard whose layout gives these characters. */
async function pressAt(page, ...presses) {
  const browser = await page.context().newCDPSession(page);
  for (const [code, key, shift] of presses) {
    for (const type of ["keyDown", "keyUp"]) {
      await browser.send("Input.dispatchKeyEvent", { type, code, key, modifiers: shift ? 8 : 0 });
    }
  }
}

test("a typed play is shown as it grows, however slowly, and can be corrected", async (t) => {
  const page = await visit(t, numbers(13));
  await page.keyboard.press("1");
  await sees(page, "Take 1? Press Enter.");
  await page.waitForTimeout(1200);
  await page.keyboard.press("2");
  await sees(page, "Take 12? Press Enter.");
  for (const key of ["Enter", "1", "9", "Backspace", "0", "Enter", "7", "Escape", "Enter"])
    await page.keyboard.press(key);
  assert.deepEqual(await playsOn(page), ["12", "10"]);
});

for (const limit of [13, 30]) {
  test(`with a limit of ${limit}, what is no play is refused, and not taken for another`, async (t) => {
    const page = await visit(t, numbers(limit));
    for (const typed of ["-3", "35", "0", "1.2", "1 2", "1e1", ".5"]) {
      await page.keyboard.type(`${typed}\n`);
      await sees(
        page,
        /^\d+$/.test(typed) ? `from 1 to ${limit}, not ${typed}.` : `Type a whole number from 1 to ${limit}.`,
      );
    }
    await page.keyboard.type("4\n");
    assert.deepEqual(await playsOn(page), ["4"]);
  });
}

test("on a Russian, Greek or Hebrew layout the physical key plays, and on a Latin one the letter", async (t) => {
  const page = await visit(t, LONG_BOUT);
  await pressAt(page, ["KeyS", "ы"], ["KeyP", "π"], ["KeyD", "В", true], ["KeyC", "ב"]);
  // Dvorak has O, a full stop and R at these places.
  await pressAt(page, ["KeyS", "o"], ["KeyB", "."], ["KeyO", "r"]);
  assert.deepEqual(await movesOn(page), ["stab", "parry", "duck", "close", "retreat"]);
  await pressAt(page, ["Slash", "؟", true]);
  await sees(page, "With best play");
});

test("a manoeuvre's own letter comes before the physical key", async (t) => {
  const rules = deflateSync('version = 1\n[wording]\nbash = "ВДАР"\n').toString("base64url");
  const page = await visit(t, LONG_BOUT.replace("&v=1", `&rule_file=${rules}&v=1`));
  await pressAt(page, ["KeyD", "в"], ["KeyS", "ы"]);
  assert.deepEqual(await movesOn(page), ["bash", "stab"]);
});

test("the row of digits types a play on a French or Persian layout", async (t) => {
  const page = await visit(t, numbers(13));
  await pressAt(page, ["Digit1", "&"], ["Digit2", "۲"], ["Enter", "Enter"]);
  assert.deepEqual(await playsOn(page), ["12"]);
});
