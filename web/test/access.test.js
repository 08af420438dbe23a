import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, fightOn, repository } from "../../npm/test/browser.js";
import { goTo, newVisitor, press, sees, settled, visit } from "./visitor.js";

const hints = (page) => press(page, "Hint", "Show the move", "Show every value");

/** Each view, with what brings out all that it can show. Later ones look back on the games of earlier ones. */
const VIEWS = [
  ["#/arena", hints],
  ["#/play?game=numbers&goal=60&limit=9&v=1", (page) => press(page, "Take 2").then(() => hints(page))],
  ["#/play?game=numbers&goal=1000000000000000000&limit=1000&v=1"],
  ["#/gladiators", (page) => fightOn(page).then(() => press(page, "Link to this game"))],
  ["#/review"],
  ["#/circus"],
  ["#/teletype"],
  ["#/setup/numbers"],
  ["#/setup/gladiators"],
  ["#/learn"],
  ["#/learn/mixing", (page) => press(page, "Stab", "Bash")],
  ["#/learn/turn/sparring"],
  ["#/workshop"],
  ["#/balance"],
  ["#/workshop/cast"],
  ["#/publish", (page) => press(page, "Try Circus Maximus").then(() => sees(page, "Start again"))],
  ["#/games", (page) => press(page, "Delete")],
  ["#/nowhere"],
];

const SCREENS = {
  "a desk, in the light": { viewport: { width: 1280, height: 800 }, colorScheme: "light" },
  "a phone, in the dark": { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
};

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`on ${name}, every view fits and has no serious axe-core finding`, async (t) => {
    const page = await newVisitor(t, screen);
    for (const [address, prepare] of VIEWS) {
      await t.test(address, async () => {
        await goTo(page, address);
        await prepare?.(page);
        await settled(page);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), screen.viewport.width);
        const widths = await page.locator(".panel:visible").evaluateAll((all) => all.map((one) => one.clientWidth));
        assert.ok(Math.min(...widths) >= 300, `a panel has collapsed: ${widths}`);
        await assertAccessible(page);
      });
    }
  });
}

test("counters move when taken, unless motion is reduced", async (t) => {
  const animationsWith = async (reducedMotion) => {
    const page = await newVisitor(t, { reducedMotion });
    await goTo(page, "#/numbers");
    await press(page, "Take 1");
    const taken = page.locator(".counter.fresh").first();
    return taken.evaluate((counter) => getComputedStyle(counter, "::after").animationName);
  };
  assert.deepEqual([await animationsWith("no-preference"), await animationsWith("reduce")], ["take", "none"]);
});

test("the boards and the figures are styled under the policy that the docs give", async (t) => {
  const page = await visit(t, "#/gladiators");
  const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
  assert.ok(readFileSync(repository("docs/web.md"), "utf8").includes(policy));
  const styleOf = (selector) => page.locator(selector).evaluate((element) => getComputedStyle(element).display);
  assert.equal(await styleOf(".manoeuvres"), "grid");
  await goTo(page, "#/numbers");
  assert.equal(await styleOf(".counters"), "grid");
  await goTo(page, "#/balance");
  assert.ok((await page.locator(".shares .tone-you").first().boundingBox()).width > 100);
});
