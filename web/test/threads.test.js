/** No view solves on the page's thread. */
import assert from "node:assert/strict";
import { test } from "node:test";
import * as threads from "../../npm/test/threads.js";
import { editor, rewrite } from "./author.js";
import { button, follow, giveFile, goTo, newVisitor, press, recordOn, sees, settled } from "./visitor.js";

const { heldOrders, hold, lasting, quick, release, SLOW_LADDER, SLOW_PERFECT, sign, solvedOnPage, watchThreads } =
  threads;

async function watched(t, address) {
  const page = await newVisitor(t);
  await watchThreads(page);
  await goTo(page, address);
  return page;
}

async function type(page, line) {
  await page.getByLabel("Your command").fill(line);
  await page.keyboard.press("Enter");
}

test("the workshop's trial fight waits for a pause in the typing, and the editor works while its foe thinks", async (t) => {
  const page = await watched(t, "#/workshop");
  await press(page, "Try a fight");
  await page.clock.install();
  await hold(page, ["start"]);
  await rewrite(page, "Rule file", SLOW_LADDER);
  await sees(sign(page), "The foe is thinking…");
  await page.evaluate(() => requests.splice(0));
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 60_000));
  await page.keyboard.type("\n# A long duel.");
  assert.match(await editor(page).innerText(), /# A long duel\./);
  assert.equal(await heldOrders(page), 1);
  await page.clock.resume();
  await page.waitForFunction(() => held.orders.length === 2);

  // The King goes first, and his hardest blow takes 16.
  await rewrite(page, "Rule file", quick(SLOW_LADDER).replace("hp = 10", "hp = 20"));
  await release(page);
  await settled(page);
  await page.locator("[data-manoeuvre=attack]").click();
  await settled(page);
  assert.deepEqual(await solvedOnPage(page), []);
});

test("a name that is signed while the foe thinks is kept, and so is the move", async (t) => {
  const page = await watched(t, "#/duels");
  await giveFile(page, "Rule file", "slow.toml", lasting(SLOW_PERFECT));
  await page.locator("[data-manoeuvre=strike]").waitFor();
  await hold(page, ["play"]);
  await page.locator("[data-manoeuvre=strike]").click();
  await sees(sign(page), "THE STRANGER is thinking…");
  await page.getByLabel("Your name, to hand it in").fill("Ada");
  await release(page);
  await settled(page);
  await page.reload();
  await settled(page);
  assert.equal(await page.getByLabel("Your name, to hand it in").inputValue(), "Ada");
  const { log } = await recordOn(page);
  assert.deepEqual(
    log.flatMap(({ turn }) => turn?.you ?? []),
    ["strike"],
  );
});

test("a game whose foe has the first go can be cancelled, or left, as it starts", async (t) => {
  const page = await watched(t, "#/duels");
  await hold(page, ["start"]);
  await giveFile(page, "Rule file", "slow.toml", SLOW_LADDER);
  await button(sign(page), "Cancel").click();
  await button(sign(page), "Try again").click();
  await follow(page, "Saved");
  assert.equal(await sign(page).count(), 0);
  assert.deepEqual(await solvedOnPage(page), []);
});

test("moves, hints and the review of a duel with a perfect foe are solved elsewhere, on the teletype too", async (t) => {
  const page = await watched(t, "#/duels");
  await giveFile(page, "Rule file", "duel.toml", lasting(SLOW_LADDER));
  await page.locator("[data-manoeuvre=attack]").click();
  await settled(page);
  await press(page, "Hint", "On paper");

  await hold(page, ["teletype"]);
  await type(page, "attack");
  await sees(sign(page), "THE KING is thinking…");
  await type(page, "drink");
  assert.equal(await heldOrders(page), 1);
  await button(sign(page), "Cancel").click();
  await sees(page, "[CANCELLED]");
  await release(page);
  for (const line of ["hint", "hint", "hint", "attack"]) {
    await type(page, line);
    await settled(page);
  }
  // The third hint is the last step, so the teletype remembered the first two.
  assert.equal(await page.getByText("(Ask again for more.)").count(), 2);
  const { log } = await recordOn(page);
  assert.deepEqual(
    log.flatMap(({ turn }) => turn?.you ?? []),
    ["attack", "attack"],
  );
  await press(page, "Review");
  assert.deepEqual(await solvedOnPage(page), []);
});

test("a hint that is typed in a fight against a habit is solved elsewhere", async (t) => {
  const page = await watched(t, "#/teletype/gladiators");
  await type(page, " Hint ");
  await sees(page, "(Ask again for more.)");
  assert.deepEqual(await solvedOnPage(page), []);
});
