// No element solves on the thread of its page. Every page here is opened from a disk.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Game, init, odds } from "lanista";
import { compileStory } from "lanista/compile";
import { publish } from "lanista/publish";
import { twineScript } from "lanista/twine";
import { answered, assertAccessible, html, launchForTests, openPage, repository, scratchFolder } from "./browser.js";
import * as threads from "./threads.js";
import { inStandIn } from "./twine-stand-in.js";

const { heldOrders, hold, lasting, noteRequests, quick, release, SLOW_LADDER, SLOW_PERFECT, sign, solvedOnPage } =
  threads;

await init();
const browser = await launchForTests();
after(() => browser.close());
const folder = scratchFolder();
const SCRIPT = `<script>${readFileSync(repository("npm/dist/lanista.js"), "utf8")}</script>`;

async function visit(page, text) {
  writeFileSync(join(folder, "page.html"), text);
  await threads.watchThreads(page);
  await page.goto(pathToFileURL(join(folder, "page.html")).href);
  return page;
}

async function opened(t, text, ...held) {
  const page = await openPage(t, browser);
  await hold(page, held, { fromTheStart: true });
  return visit(page, text);
}

const fight = (rules, attributes = "") =>
  html(`<lanista-fight seed="1" page-keys ${attributes} rules="${rules.replaceAll('"', "&quot;")}"></lanista-fight>
  <script>moves = []; addEventListener("lanista-move", ({ detail }) => moves.push(detail.command.you))</script>${SCRIPT}`);

const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
const shows = (scope, text) => scope.getByText(text).first().waitFor();
const recordOn = (page) => page.locator("lanista-fight").evaluate(({ game }) => game.save());

async function move(page, name) {
  await page.locator(`[data-manoeuvre=${name}]`).click();
  await answered(page);
}

test("a perfect foe is seen to think, takes no other move meanwhile, and can be cancelled", async (t) => {
  const page = await opened(t, fight(lasting(SLOW_PERFECT)), "play");
  await page.locator("[data-manoeuvre=strike]").waitFor();
  const before = await recordOn(page);
  await page.locator("[data-manoeuvre=strike]").click();
  await shows(sign(page), "THE STRANGER is thinking…");
  await assertAccessible(page);
  for (const key of ["g", "?"]) await page.keyboard.press(key);
  assert.equal(await page.locator(".hint").textContent(), "");
  const ended = page.workers()[0].waitForEvent("close");
  await press(sign(page), "Cancel");
  await ended;
  assert.equal(await heldOrders(page), 1);
  assert.equal(await recordOn(page), before);

  await release(page);
  await move(page, "shove");
  assert.deepEqual(await page.evaluate(() => moves), ["shove"]);
  assert.equal(await sign(page).count(), 0);
  assert.deepEqual(await solvedOnPage(page), []);
});

test("a foe who has the first go thinks before the fight is shown, and after Cancel can try again", async (t) => {
  const page = await opened(t, fight(SLOW_LADDER), "start");
  await press(sign(page), "Cancel");
  await press(sign(page), "Try again");
  await shows(sign(page), "The foe is thinking…");
  // A new fight takes the place of the one that was starting.
  await page
    .locator("lanista-fight")
    .evaluate((element, rules) => element.setAttribute("rules", rules), quick(SLOW_LADDER));
  await release(page);
  await move(page, "attack");
  const expected = Game.start({ game: "duel", rules: quick(SLOW_LADDER), single: true }, 1);
  expected.turn("attack");
  assert.equal(await recordOn(page), expected.save());
  assert.deepEqual(await solvedOnPage(page), []);
});

for (const opponent of ["perfect", "learner"]) {
  test(`a ${opponent} foe keeps what he has solved from turn to turn, and across a hint`, async (t) => {
    const rules = lasting(SLOW_PERFECT);
    const page = await opened(t, fight(rules, `opponent="${opponent}"`));
    await move(page, "guard");
    const [worker] = page.workers();
    await worker.evaluate(noteRequests);
    await move(page, "shove");
    await press(page, "HINT");
    await page.locator(".hint > p:not(.pending)").waitFor();
    await move(page, "strike");
    const asked = await worker.evaluate(() => requests);
    assert.equal(asked.filter(({ type }) => type === "play").length, 2);
    assert.deepEqual(
      asked.filter(({ type, like }) => type === "load" && like === undefined),
      [],
    );
    assert.deepEqual(await solvedOnPage(page), []);

    const expected = Game.start({ game: "duel", rules, foe: { driver: opponent }, single: true }, 1);
    for (const name of ["guard", "shove"]) expected.turn(name);
    expected.noteHint();
    expected.turn("strike");
    assert.equal(await recordOn(page), expected.save());
  });
}

test("a hint can be cancelled, and gives way to a move", async (t) => {
  const page = await opened(t, fight(SLOW_PERFECT, 'opponent="wary"'), "hint");
  await press(page, "HINT");
  await press(sign(page), "Cancel");
  await sign(page).waitFor({ state: "detached" });
  await press(page, "HINT");
  await shows(sign(page), "The coach is thinking…");
  await move(page, "guard");
  assert.equal(await sign(page).count(), 0);
  assert.deepEqual(await solvedOnPage(page), ["play"], "a habit needs no solver");
});

test("a perfect foe on a later rung is met in the worker", async (t) => {
  const rules = quick(SLOW_LADDER).replace(
    "[[ladder]]",
    '[[ladder]]\nname = "RAT"\nfighter = "1/0/0"\nhabit = "attack"\n[[ladder]]',
  );
  const page = await opened(t, fight(rules, "career"));
  const attack = page.locator("[data-manoeuvre=attack]");
  await attack.waitFor();
  while (await attack.isVisible()) await move(page, "attack");
  await page.evaluate(() => requests.splice(0));
  await press(page, "YES");
  await shows(page, "THE KING");
  assert.deepEqual(await solvedOnPage(page), []);
});

test("under a policy that allows no worker, the fight is played all the same", async (t) => {
  // The browser logs the refusal as an error, so this page is not held to a clean console.
  const context = await browser.newContext();
  t.after(() => context.close());
  const policy = `<meta http-equiv="Content-Security-Policy" content="script-src 'unsafe-inline' 'wasm-unsafe-eval'">`;
  const page = await visit(await context.newPage(), fight(quick(SLOW_PERFECT)).replace("<title>", `${policy}<title>`));
  await move(page, "guard");
  assert.deepEqual(await page.evaluate(() => moves), ["guard"]);
  assert.deepEqual(await solvedOnPage(page), ["play"]);
});

const rules = quick(SLOW_LADDER);
// The King may go first, and his hardest blow takes 16.
const roster = "name,hp,might,potions,habit\nWren,20,2,3,\nKing,10,2,3,perfect\nTroll,9,2,1,perfect\n";

test("a published story has its odds, settled fights and games solved in a worker, as its own host would", async (t) => {
  const source = `INCLUDE lanista.ink
At the gate.
* [Look] You have {odds_of("Wren", "King", "best")} chances, <>
  and should {best_opening("Wren", "King")}.
  * * [Send the troll, who has {odds_of("Troll", "King", "best")}]
      It is a {settle_fight("Troll", "King")}.
      ~ heal("King", 10)
      -> fight("Wren", "King") ->
      -> END`;
  const { story: ink } = await compileStory({ main: "story.ink", files: { "story.ink": source }, rules, roster });
  const page = await opened(t, await publish({ ink, rules, roster, markup: true }), "storyCall");
  await press(page, "Look");
  await shows(sign(page), "Working out what happens…");
  await page.keyboard.press("1");
  await press(page, "Save");
  await shows(page, "This page is still being worked out.");
  await press(sign(page), "Cancel");
  await release(page);
  await press(sign(page), "Try again");
  const chances = (you) => Math.round(100 * odds({ rules, you, foe: "10/2/3", opponent: "perfect" }).win);
  await shows(page, new RegExp(`^You have ${chances("20/2/3")} chances, and should (attack|drink)\\.$`));
  await press(page, `Send the troll, who has ${chances("9/2/1")}`);
  await shows(page, /^It is a (win|loss)\.$/);
  await move(page, "attack");
  assert.deepEqual(await solvedOnPage(page), []);
});

test("a Twine fight is started and played in a worker", async (t) => {
  const script = await twineScript({ rules, roster });
  const passages = { Start: '<lanista-bout hero="Wren" foe="King"></lanista-bout>' };
  const page = await opened(t, inStandIn("Harlowe", script, passages), "storyLine");
  await shows(sign(page), "The foe is thinking…");
  await release(page);
  await move(page, "attack");
  assert.deepEqual(await solvedOnPage(page), []);
});
