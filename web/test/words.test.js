/** What the page says when something goes wrong, and how it holds long words on a phone. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, fixture, follow, goTo, LONG_BOUT, movesOn, press, sees, site, visit } from "./visitor.js";

const PHONE = { viewport: { width: 360, height: 740 } };

/** A browser logs each failed request as an error, so this visitor is not held to a clean console. */
async function unluckyVisitor(t) {
  const context = await site.browser.newContext({ serviceWorkers: "block" });
  t.after(() => context.close());
  return context.newPage();
}

test("a part of the page that cannot be fetched is explained, and Reload fetches it", async (t) => {
  const page = await unluckyVisitor(t);
  await goTo(page, "#/gladiators");
  await page.route("**/*.js", (request) => request.abort());
  await follow(page, "Workshop");
  assert.match(await page.getByRole("alert").innerText(), /^Part of this page could not be downloaded\. Check your/);
  await page.unrouteAll();
  await button(page, "Reload").click();
  await follow(page, "Publish");

  await page.route("**/*.js", (request) => request.abort());
  await press(page, "Try Circus Maximus");
  await sees(page.locator("#messages"), "could not be downloaded");
});

for (const [fault, answer, message] of [
  ["does not arrive", (request) => request.abort(), /could not be downloaded\. Check your connection/],
  ["is missing", (request) => request.fulfill({ status: 404 }), /site did not send the games’ engine/],
  ["is a sign-in page", (request) => request.fulfill({ body: "<html>" }), /engine arrived damaged/],
]) {
  test(`an engine that ${fault} is explained`, async (t) => {
    const page = await unluckyVisitor(t);
    await page.route("**/*.wasm", answer);
    await goTo(page, "");
    assert.match(await page.getByRole("alert").innerText(), message);
  });
}

test("a link opens with the punctuation of its sentence stuck to it", async (t) => {
  const page = await visit(t, LONG_BOUT);
  await page.keyboard.press("c");
  for (const link of [...[".", ").", ",", "”", ">", "。"].map((end) => LONG_BOUT + end), "#/gladiators."]) {
    await goTo(page, link);
    assert.deepEqual(await movesOn(page), ["close"], link);
  }
  await goTo(page, `${JSON.parse(fixture("links-v1.json")).record}.`);
  await sees(page, "you v CLIVE, strength 5 v 8, constitution 10 v 11, dexterity 10 v 10");
  await goTo(page, "#/play?v=1&game=gladiators&foe_name=Ox Jr.");
  assert.equal(await page.locator(".foe .name").textContent(), "Ox Jr.");
  await goTo(page, `#/play?game=numbers&seed=${"9".repeat(20)}&v=1`);
  await sees(page, "“seed” is too large");
});

test("the review tells a turn line by line", async (t) => {
  const page = await visit(t, "#/play?game=gladiators&you=5/10/10&foe=8/11/10&opponent=close&seed=1&v=1");
  await page.keyboard.press("s");
  await press(page, "Review");
  const told = await page.locator("section").getByText("RESPONDS WITH").innerText();
  assert.match(told, /^CLIVE RESPONDS WITH A CLOSE\nHITS ON HIM/);
});

test("long names are shown whole on a phone, with the bars level", async (t) => {
  const page = await visit(t, "#/gladiators", PHONE);
  for (const name of ["Goblin Chieftain", "Sir Bartholomew the Unready", "W".repeat(24)]) {
    await goTo(page, `#/play?game=gladiators&foe_name=${name}&foe=5/120/10&v=1`);
    const clipped = (element) => element.scrollWidth > element.clientWidth;
    for (const part of [".foe .name", ".plates", "html"])
      assert.ok(!(await page.locator(part).evaluate(clipped)), name);
    const [yours, his] = await Promise.all((await page.getByRole("meter").all()).map((bar) => bar.boundingBox()));
    assert.equal(yours.y, his.y);
    assert.ok(his.width > 50);
  }
});

test("a name is not broken in mid-word beside a Battle of Numbers on a phone", async (t) => {
  const page = await visit(t, "#/numbers", PHONE);
  const lines = await page.locator("lanista-numbers").evaluate((board) => {
    board.game = board.game.constructor.start({ game: "numbers", foe_name: "Goblin Chieftain", goal: 1000 });
    const name = board.shadowRoot.querySelector(".player.foe b").firstChild;
    const word = new Range();
    word.setStart(name, "Goblin ".length);
    word.setEnd(name, name.length);
    return word.getClientRects().length;
  });
  assert.equal(lines, 1);
});

test("on a phone the teletype has type of 12 px, and its table and its prose are in view", async (t) => {
  const page = await visit(t, "#/teletype/arena", PHONE);
  await page.getByLabel("Your command").pressSequentially("hint\n");
  const { size, farthest } = await page.getByRole("log").evaluate((paper) => {
    const lines = [...paper.querySelectorAll(".roll div")].filter((line) => !/SEPARATION|###/.test(line.textContent));
    const ends = lines.map((line) => {
      const range = new Range();
      range.selectNodeContents(line);
      return range.getBoundingClientRect().right;
    });
    return { size: Number.parseFloat(getComputedStyle(paper).fontSize), farthest: ends.length && Math.max(...ends) };
  });
  assert.ok(size >= 12, `${size} px`);
  assert.ok(farthest > 300 && farthest <= 360, `${farthest} px`);
});
