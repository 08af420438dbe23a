// The calls and the fight screen under version 2 rules.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import * as lanista from "lanista";
import { exact, hundredths, known, percent } from "lanista/internal";
import { assertAccessible, assertInView, fightOn, html, launchForTests, openPage, repository } from "./browser.js";

const { Game } = lanista;
await lanista.init();
const browser = await launchForTests();
after(() => browser.close());
const SCRIPT = readFileSync(repository("npm/dist/lanista.js"), "utf8");
const TWELVE = readFileSync(repository("npm/test/fixtures/twelve.toml"), "utf8");

/** You strike first, and each blow lands half the time. With one life each you win 1/2 + 1/8 + ... = 2/3. */
const COINS = `version = 2
attributes = ["life"]
life = "life"
you = { life = 1 }
foe = { life = 1, habit = "swing" }
bout = { turns = "alternate" }
moves.swing = { does = "their.life -= chance(1/2)" }
moves.wait = {}
recovery = { does = "my.life += 1" }
`;
const near = (found, expected) => assert.ok(Math.abs(found - expected) < 1e-6, `${found} is not ${expected}`);

test("the author's tools answer for a duel that is worked by hand", () => {
  const rules = COINS;
  near(lanista.odds({ rules }).win, 2 / 3);
  const graded = lanista.grade("wait", { rules });
  near(graded.worst_case, 0);
  near(graded.exploitability, 2 / 3);
  assert.match(lanista.policy({ rules }).csv, /swing/);

  // Two blows must land before his one: 2/3 for the first, and then 1/3, since he strikes next.
  const aim = { target: 2 / 9 };
  assert.deepEqual(lanista.tuneFoes({ rules, hero: "1", aim }).foes[0].fighter, { life: 2 });
  const { monsters } = lanista.tuneRoster("name,life\nHero,1\nOgre,5\n", { rules, hero: "Hero", aim });
  assert.deepEqual([monsters[0].name, monsters[0].after.fighter], ["Ogre", { life: 2 }]);
  // With one life there is nothing to recover.
  near(lanista.tuneRecovery({ rules }, 2, { target: 4 / 9 }).win, 4 / 9);
});

test("each built-in rule file is sound, and a fault in any request keeps its place", () => {
  const all = lanista.builtInRules();
  assert.ok(all.some(({ name }) => name === "siege"));
  for (const { file, title } of all) assert.equal(lanista.checkRules(file).title, title);
  const rules = COINS.replace("their.life", "their.lief");
  const column = rules.split("\n")[6].indexOf("lief") + 1;
  assert.throws(() => lanista.policy({ rules }), { kind: "rules", line: 7, column, suggestion: /life/ });
});

test("a progress callback that throws cancels its question at once", () => {
  const question = { rules: "d20", you: "60/16/5/d8+3/3", foe: "60/13/5/d12+3/3", opponent: "perfect" };
  let calls = 0;
  const giveUp = () => {
    calls++;
    throw new Error("enough");
  };
  assert.throws(() => lanista.odds(question, giveUp), /enough/);
  assert.equal(calls, 1);
  near(lanista.odds({ rules: COINS }).win, 2 / 3);
});

test("a duel is played through a reward, saved, and reviewed a bout at a time", () => {
  const game = Game.start({ game: "duel", rules: "beasts", you: { fighter: "40/4/5/1" } }, 1);
  while (game.view.phase === "playing") game.turn("claw");
  game.next();
  game.reward("grow");
  const again = Game.load(game.save());
  assert.deepEqual([again.is("duel"), again.view.bout, again.view.you.fighter.power], [true, 2, 5]);
  again.turn("nip");
  const [latest, first] = [again.reviewBout(), again.reviewBout(1)];
  assert.deepEqual([latest.bouts.map(({ bout }) => bout), latest.reviewable], [[2], [1, 2]]);
  assert.equal(first.bouts[0].reward.taken, "GROW");
});

test("a chance that is not proved is printed as a range, or as an estimate", () => {
  assert.deepEqual([percent(known(0.063, 0.9)), hundredths(known(0.063, 0.9))], ["6.3% to 96.3%", "6–96"]);
  assert.deepEqual([percent(known(0.5, 1e-9)), percent(exact(0.9999))], ["50.0%", ">99.9%"]);
  assert.deepEqual(
    [percent(known(0.958, 0, 0.0021)), hundredths(known(0.958, 0, 0.0021))],
    ["about 95.8% (±\u00a00.3)", "≈96"],
  );
});

async function show(t, attributes, properties = {}, options = {}) {
  const page = await openPage(t, browser, options);
  await page.setContent(html(`<lanista-fight ${attributes}></lanista-fight>`));
  await page.evaluate(
    ([script, properties]) => {
      document.addEventListener("lanista-outcome", ({ detail: { outcome, escaped, you } }) => {
        globalThis.ending = { outcome, escaped, you };
      });
      Object.assign(document.querySelector("lanista-fight"), properties);
      new Function(script)();
    },
    [SCRIPT, properties],
  );
  await page.locator(".manoeuvres").waitFor();
  return page;
}

const move = (page, name) => page.locator(`[data-manoeuvre=${name}]`);

test("turns alternate with their dice, a spent move says why, and an escape is a draw that names who left", async (t) => {
  const page = await show(t, `rules="d20" you="90/16/5/d8+3/1" seed="3" wording='{"hp": "BLOOD"}'`);
  assert.equal(await page.getByRole("meter", { name: "YOU: BLOOD" }).count(), 1);
  await move(page, "lunge").click();
  assert.equal(await page.locator(".you [data-counter=exposed].lit").count(), 1);
  const told = await page.locator(".log p").last().innerText();
  assert.match(told, /LUNGE.*STRIKE/s);
  const rolled = [...told.matchAll(/rolls? [^:]+: (\d+)\./g)].map((match) => match[1]);
  assert.deepEqual(await page.locator(".die b").allInnerTexts(), rolled);

  await move(page, "drink").click();
  assert.match(await move(page, "drink").innerText(), /Needs a potion/);
  const before = await page.locator(".strip").innerText();
  await page.keyboard.press("d");
  assert.equal(await page.locator(".strip").innerText(), before);
  await fightOn(page, "flee");
  const { outcome, escaped, you } = await page.evaluate(() => ending);
  assert.deepEqual([outcome, escaped, you.potions], ["draw", "you", 0]);
});

test("fighters are drawn as the rules ask, or as an author's own pictures", async (t) => {
  const picture = (colour) =>
    `data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" style="background:${colour}"/>`;
  const pictures = { adder: { guard: picture("green"), fallen: picture("grey") } };
  const page = await show(t, 'rules="beasts" you="40/4/5/1" seed="1"', { pictures });
  const foe = page.locator(".foe img:visible");
  assert.deepEqual([await page.locator(".beast").count(), await foe.getAttribute("src")], [1, picture("green")]);
  await move(page, "nip").click();
  assert.equal(await page.locator(".you .fighter").getAttribute("data-pose"), "close");
  await fightOn(page, "claw");
  assert.equal(await foe.getAttribute("src"), picture("grey"));
  await page.locator("lanista-fight").evaluate((fight) => {
    fight.pictures = undefined;
    fight.setAttribute("figures", "none");
  });
  assert.equal(await page.locator(".arena").isVisible(), false);
});

test("twelve moves, an intro and six rewards are all in view on a small screen", async (t) => {
  const page = await show(t, 'career seed="1"', { options: { rules: TWELVE } });
  const atEachSize = async () => {
    for (const [width, height] of [
      [360, 640],
      [740, 330],
      [640, 360],
      [1366, 650],
    ]) {
      await page.setViewportSize({ width, height });
      await page.locator("lanista-fight").evaluate((fight) => fight.reveal());
      await assertInView(page);
    }
  };
  assert.equal(await page.locator("[data-manoeuvre]").count(), 12);
  assert.match(await page.locator(".intro").innerText(), /Goblin Chieftain.*Tuesday/s);
  await atEachSize();
  await fightOn(page, "jab");
  await page.keyboard.press("y");
  await page.locator("[data-reward]").first().waitFor();
  assert.equal(await page.locator("[data-reward]").count(), 6);
  await atEachSize();
  await assertAccessible(page);
  await page.keyboard.press("t");
  await page.locator(".you .figures", { hasText: "MIGHT 4" }).waitFor();
});

test("a hint that a hinter found in a copy marks the run on the screen as helped", async (t) => {
  const page = await openPage(t, browser);
  await page.setContent(html(`<script>${SCRIPT}</script>`));
  await page.evaluate(async () => {
    await Lanista.ready;
    const hinter = (game, step) => Lanista.Game.load(game.save()).hint(step);
    const fight = Object.assign(document.createElement("lanista-fight"), { hinter, game: Lanista.Game.run(7) });
    document.querySelector("main").append(fight);
  });
  const hints = () => page.locator("lanista-fight").evaluate(({ game }) => game.runSummary().score.hints);
  await page.locator("[data-manoeuvre=stab]").click();
  assert.equal(await hints(), 0);
  await page.getByRole("button", { name: "HINT" }).click();
  await page.locator("[part=hint]").getByText(/\w{4}/).waitFor();
  assert.equal(await hints(), 1);
});

test("a formula has its chances, and a fighter is a name, changes, or a table", () => {
  near(lanista.dice("2d20kl1").mean, 7.175);
  assert.deepEqual(
    lanista.dice("dF").chances.map(([value]) => value),
    [-1, 0, 1],
  );
  const rules = `${COINS}fighters.ogre = { life = 5, moves = ["wait"], habit = "random" }`;
  near(lanista.odds({ rules, foe: "ogre" }).win, 1);
  near(lanista.odds({ rules, foe: { name: "ogre", life: 2, moves: ["swing"] } }).win, 2 / 9);
});

test("a named foe fights under his label, and a die that is dropped is shown so", async (t) => {
  const page = await show(t, 'rules="boss" you="hp=500" foe="dragon,hp=400" seed="1"');
  assert.equal(await page.getByRole("meter", { name: "THE DRAGON: HP" }).count(), 1);
  await move(page, "bolt").click();
  assert.deepEqual([await page.locator(".you .die").count(), await page.locator(".you .dropped").count()], [5, 1]);
  await move(page, "potion").click();
  assert.match(await move(page, "potion").innerText(), /Used up/i);
  await assertAccessible(page);
});
