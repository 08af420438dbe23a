// On a small screen a player sees both lives, the last turn and every button, on arrival and whenever a choice is due.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { answered, assertInView, fightOn, repository } from "../../npm/test/browser.js";
import { button, goTo, movesOn, newVisitor, press, sees, site, visit } from "./visitor.js";

const SIZES = [
  [360, 640],
  [740, 330],
  [1366, 650],
];
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const DUELS = ["gladiators", "gamebook", "d20", "standoff", "siege"].map((rules) => `game=duel&rules=${rules}`);
const ARENA = "game=gladiators&rules=arena&you=6/15/11&foe=1/3/0&opponent=duck";
const BEASTS = "game=duel&rules=beasts&you=12/4/9/1";

const TWELVE = `game=duel&rule_file=${deflateSync(readFileSync(repository("npm/test/fixtures/twelve.toml"))).toString("base64url")}`;

const address = (game) => `#/play?${game}&seed=3&v=1`;
const firstMove = (scope) => scope.locator("[data-manoeuvre]:not([aria-disabled])").first();

/** These clicks scroll nothing, so whatever is in view was put there by the page. */
async function playEverything(scope, open) {
  for (const game of ["game=gladiators", ...DUELS]) {
    await open(address(game));
    await assertInView(scope);
    await firstMove(scope).dispatchEvent("click");
    await assertInView(scope);
  }
  for (const [game, move, choice] of [
    [ARENA, "stab", /^TRAIN/],
    [BEASTS, "claw", /^FEED/],
    [TWELVE, "jab", /^NET/],
  ]) {
    await open(address(game));
    await assertInView(scope);
    while (await firstMove(scope).isVisible()) await scope.locator(`[data-manoeuvre=${move}]`).dispatchEvent("click");
    for (const name of [/^YES$/, choice]) {
      await assertInView(scope);
      await scope.getByRole("button", { name }).dispatchEvent("click");
      await answered(scope);
    }
    await assertInView(scope, [".intro", ".counter"]);
  }
  await open("#/run/7");
  await assertInView(scope, [".intro", ".counter"]);
  await firstMove(scope).dispatchEvent("click");
  await assertInView(scope, [".counter"]);
  await open("#/circus");
  await scope.locator(".choice").first().waitFor();
  while (!(await firstMove(scope).isVisible())) {
    await scope.locator(".choice").first().dispatchEvent("click");
    await answered(scope);
  }
  await assertInView(scope);
  await firstMove(scope).dispatchEvent("click");
  await assertInView(scope);
}

for (const [width, height] of SIZES) {
  test(`every fight is in view at ${width}x${height}, in a story too`, async (t) => {
    const page = await newVisitor(t, { viewport: { width, height } });
    await playEverything(page, (to) => goTo(page, to));
  });
}

test("every fight is in view in a frame of 640x360", async (t) => {
  const page = await newVisitor(t);
  const host = `${site.url}host.html`;
  const body = '<link rel="icon" href="data:,"><iframe width="640" height="360" src="./#/games"></iframe>';
  await page.route(host, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(host);
  const [, frame] = page.frames();
  await playEverything(frame, (to) => goTo(frame, to));
});

test("on a phone each hint is in view, and tapping on in the same place plays no move", async (t) => {
  const page = await visit(t, address("game=gladiators&rules=arena&you=6/15/11"), PHONE);
  await assertInView(page);
  const { x, y, width, height } = await button(page, "Hint").boundingBox();
  for (const next of ["Show the move", "Show every value", "That is all"]) {
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await button(page, next).waitFor();
    await page.locator(".told .stack:not([aria-busy]) > p").first().waitFor();
    const { top, bottom } = await page
      .locator(".told .stack > p")
      .first()
      .evaluate((hint) => hint.getBoundingClientRect().toJSON());
    assert.ok(top >= 0 && bottom <= y, `the hint is from ${top} to ${bottom}`);
    assert.equal((await button(page, next).boundingBox()).y, y);
  }
  assert.deepEqual(await movesOn(page), []);
});

test("a career tells of recovery, keeps wounds in sight, repeats its rules, and is summed up", async (t) => {
  const page = await visit(t, address("game=gladiators&you=5/40/10&foe=9/20/0&opponent=bash"), PHONE);
  await fightOn(page);
  await press(page, "YES");
  // Ten stabs of 2 win it, against ten bashes of 3.
  const life = await page.locator(".you .left").innerText();
  assert.match(life, /^1\d\/40$/);
  assert.match(await page.locator(".log").innerText(), new RegExp(`\\b${Number.parseInt(life, 10) - 10}\\b`));
  await press(page, "RULES");
  await sees(page.locator(".rules"), "You both choose unseen");
  await fightOn(page, "close");
  await sees(page, /^You won 1 bout, .*\d+ turns\. You lost to/);
});
