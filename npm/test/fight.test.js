import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  answered,
  assertAccessible,
  commandLine,
  fightOn,
  html,
  launchForTests,
  openPage,
  repository,
  scratchFolder,
  tapRepeatedly,
} from "./browser.js";

const browser = await launchForTests();
after(() => browser.close());
const SCRIPT = readFileSync(repository("npm/dist/lanista.js"), "utf8");
/** At range 4 your stab takes 2 and his bash 1, and he does nothing else. */
const SURE = 'you="5/60/10" foe="4/12/0" opponent="bash"';

/** Runs the script as Twine runs its Story JavaScript: inside a function, after the page is there. */
async function show(t, body, options) {
  const page = await openPage(t, browser, options);
  await page.setContent(html(body));
  await page.evaluate(async (script) => {
    globalThis.heard = [];
    for (const name of ["lanista-move", "lanista-outcome", "lanista-error"]) {
      document.addEventListener(name, ({ detail }) => heard.push({ name, ...detail, game: undefined }));
    }
    new Function(`"use strict";${script}`)();
    await Lanista.ready;
  }, SCRIPT);
  return page;
}

const heard = (page, name) => page.evaluate((name) => heard.filter((event) => event.name === name), name);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const shows = (page, text) => page.getByText(text).first().waitFor();

test("a fight by touch at 360 px reports each move and its outcome, and announces its turns", async (t) => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, reducedMotion: "no-preference" };
  const page = await show(t, `<lanista-fight ${SURE}></lanista-fight>`, phone);
  const stab = page.locator("[data-manoeuvre=stab]");
  await stab.tap();
  assert.match(await page.locator("[aria-live]").textContent(), /HITS ON HIM ARE 2.*YOU: CONSTITUTION 59/s);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  for (const button of await page.getByRole("button").all()) assert.ok((await button.boundingBox()).height >= 44);
  for (let turn = 1; turn < 6; turn++) {
    // Any sooner, it would be a double tap.
    await page.waitForTimeout(400);
    await stab.tap();
  }
  await page.locator(".foe [data-pose=fallen]").waitFor();
  assert.equal((await heard(page, "lanista-move")).length, 6);
  const outcomes = await heard(page, "lanista-outcome");
  assert.deepEqual(
    outcomes.map(({ outcome, yielded, you, foe }) => [outcome, yielded, you.constitution, foe.constitution]),
    [["win", false, 54, 0]],
  );
});

for (const [where, wrap] of [
  ["in a page", (fight) => `<div>${fight}</div>`],
  ["in a modal dialogue", (fight) => `<dialog style="width: 600px; margin-top: 0">${fight}</dialog>`],
]) {
  test(`taps that go on as the foe falls miss what the host puts there, ${where}`, async (t) => {
    const page = await show(t, wrap(`<lanista-fight ${SURE}></lanista-fight>`));
    await page.evaluate(() => {
      document.querySelector("dialog")?.showModal();
      document.addEventListener("lanista-outcome", ({ target }) => {
        target.outerHTML = `<button style="width: 100%; height: 700px" onclick="this.append('!')">Onward</button>`;
      });
    });
    const stab = page.locator("[data-manoeuvre=stab]");
    await stab.click({ trial: true });
    const { x, y } = await stab.boundingBox();
    await tapRepeatedly(stab, 7);
    // These go on for longer than one pause.
    for (let tap = 0; tap < 12; tap++) await page.mouse.click(x + 10, y + 10, { delay: 60 });
    assert.equal(await page.getByRole("button").textContent(), "Onward");
    await page.getByRole("button").click();
    assert.equal(await page.getByRole("button").textContent(), "Onward!");
  });
}

test("it keeps its style when it is moved to another document", async (t) => {
  const page = await show(t, `<lanista-fight ${SURE}></lanista-fight><iframe title="Frame"></iframe>`);
  const display = await page.evaluate(() => {
    const fight = document.querySelector("lanista-fight");
    frames[0].document.body.append(fight);
    return frames[0].getComputedStyle(fight).display;
  });
  assert.equal(display, "block");
});

test("training shows the points that the cap on constitution would waste", async (t) => {
  const rules = { extends: "published", recovery: { training: true, points: 9, constitution_cap: 56 } };
  const page = await show(t, `<lanista-fight career ${SURE} rules='${JSON.stringify(rules)}'></lanista-fight>`);
  await fightOn(page);
  await press(page, "YES");
  await press(page, "DEXTERITY +1");
  assert.match(await page.locator(".attribute").last().innerText(), /54 → 56\s+full: 6 wasted/);
});

for (const colorScheme of ["light", "dark"]) {
  test(`a career with hints, training and yielding is accessible in ${colorScheme} mode`, async (t) => {
    const rules = { extends: "published", bout: { may_yield: true }, recovery: { training: true, points: 4 } };
    const element = `<lanista-fight career ${SURE} rules='${JSON.stringify(rules)}'></lanista-fight>`;
    const page = await show(t, element, { colorScheme });
    for (let step = 0; step < 3; step++) await press(page, "HINT");
    await page.locator(".hint pre").waitFor();
    assert.equal(await page.locator(".advised").count(), 1);
    await assertAccessible(page);
    await fightOn(page);
    await press(page, "YES");
    for (const name of ["STRENGTH +1", "STRENGTH +1", "DEXTERITY +1", "STRENGTH −1"]) await press(page, name);
    await assertAccessible(page);
    await press(page, "TRAIN: STRENGTH +1, DEXTERITY +1, CONSTITUTION +2");
    await press(page, "YIELD");
    await press(page, "YIELD? YES");
    const { outcome, yielded, you } = (await heard(page, "lanista-outcome"))[1];
    assert.deepEqual([outcome, yielded, you], ["loss", true, { strength: 6, constitution: 56, dexterity: 11 }]);
  });
}

test("keys follow the wording, and never take a page's own typing", async (t) => {
  const element = `<lanista-fight ${SURE} wording='{"stab": "Lunge"}'></lanista-fight>`;
  const page = await show(t, `<input aria-label="Notes">${element}`);
  const moves = async () => (await heard(page, "lanista-move")).map(({ command }) => command.you).join();
  await shows(page, "Lunge");
  await page.keyboard.press("l");
  assert.equal(await moves(), "");
  await page.locator(".arena").click();
  for (const key of ["l", "s", "Control+b", "D"]) await page.keyboard.press(key);
  assert.equal(await moves(), "stab,duck");
  await page.evaluate(() => document.querySelector("lanista-fight").setAttribute("page-keys", ""));
  await page.keyboard.press("p");
  await page.locator("input").pressSequentially("bold");
  assert.equal(await page.locator("input").inputValue(), "bold");
  await page.locator("input").blur();
  await page.keyboard.press("b");
  assert.equal(await moves(), "stab,duck,parry,bash");
});

test("it keeps its fight when it is removed and put back, and a new passage gets a new one", async (t) => {
  const page = await show(t, `<lanista-fight ${SURE} page-keys></lanista-fight>`);
  await page.locator("[data-manoeuvre=stab]").click();
  const element = await page.locator("lanista-fight").elementHandle();
  await element.evaluate((element) => element.remove());
  await page.keyboard.press("s");
  await element.evaluate((element) => document.body.append(element));
  await page.keyboard.press("s");
  await shows(page, "8/12");
  await page.evaluate(
    ([script, passage]) => {
      new Function(script)();
      document.body.innerHTML = passage;
    },
    [SCRIPT, `<lanista-fight ${SURE}></lanista-fight>`],
  );
  await shows(page, "12/12");
});

test("the numbers and the fighters can be hidden, and names stay text", async (t) => {
  const name = "<img src=x>Wolf";
  const page = await show(t, `<lanista-fight ${SURE} foe-name="${name}" hide-numbers hide-fighters></lanista-fight>`);
  await page.locator("[data-manoeuvre=stab]").click();
  await shows(page, name);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.locator("svg").isVisible(), false);
  for (const part of [".plates", ".manoeuvres", ".log p:last-child"]) {
    assert.doesNotMatch(await page.locator(part).innerText(), /\d/);
  }
});

test("a bad attribute is explained, and mending it starts the fight", async (t) => {
  const page = await show(t, '<lanista-fight you="strong"></lanista-fight>');
  await shows(page, "`strong` is not a fighter");
  assert.equal((await heard(page, "lanista-error")).length, 1);
  await page.evaluate(() => document.querySelector("lanista-fight").setAttribute("you", "5/33/10"));
  await shows(page, "33/33");
  assert.equal(await page.getByRole("alert").isVisible(), false);
});

test("it plays a given game in place, and drops a hint that comes after its turn", async (t) => {
  const page = await show(t, "");
  await page.evaluate(() => {
    globalThis.game = Lanista.Game.start({ game: "gladiators", you: { fighter: "5/60/10" } });
    globalThis.answers = [];
    const hinter = (_, step) => new Promise((answer) => answers.push(() => answer({ text: `A ${step}`, table: [] })));
    document.body.append(Object.assign(document.createElement("lanista-fight"), { game, hinter }));
  });
  await press(page, "HINT");
  await page.locator("[data-manoeuvre=duck]").click();
  assert.equal(await page.evaluate(() => answers[0]() ?? game.view.you.last), "duck");
  assert.equal(await page.locator(".hint").textContent(), "");
  await press(page, "HINT");
  await page.evaluate(() => answers[1]());
  await shows(page, "A nudge");
});

const MOVES = ["close", "stab", "duck", "bash", "parry", "stab", "retreat", "bash"];
for (const [rules, opponent, seed] of [
  ["published", "published", "7"],
  ["published", "perfect", "18446744073709551615"],
  ["arena", "perfect", "3"],
]) {
  test(`the record is the command line's, byte for byte: ${rules} rules, ${opponent} foe`, async (t) => {
    const element = `<lanista-fight career rules="${rules}" opponent="${opponent}" seed="${seed}"></lanista-fight>`;
    const page = await show(t, element);
    await page.locator(".manoeuvres").waitFor();
    const typed = [];
    while (await page.locator(".manoeuvres").isVisible()) {
      typed.push(MOVES[typed.length % MOVES.length]);
      await page.locator(`[data-manoeuvre=${typed.at(-1)}]`).click();
      await answered(page);
    }
    const file = join(scratchFolder(), "record.json");
    commandLine(["gladiators", "--rules", rules, "--opponent", opponent, "--seed", seed, "--record", file], typed);
    const record = await page.evaluate(() => document.querySelector("lanista-fight").game.save());
    assert.equal(record, readFileSync(file, "utf8"));
  });
}
