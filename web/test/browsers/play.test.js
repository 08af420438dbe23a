// Firefox and WebKit must tell the same fights as Chromium. `.ci/browsers` runs this.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { publish } from "lanista/publish";
import { fightOn, repository } from "../../../npm/test/browser.js";
import { figure, folder, site, visit } from "../visitor.js";
import { BROWSERS, openWindow, until } from "./webdriver.js";

const BOUT = "#/play?game=gladiators&you=5/20/10&foe=5/20/10&seed=1&v=1";
const STAB = "[data-manoeuvre=stab]";
const LOG = "[part=log]";
const BEFORE_CLICKING_AGAIN_MS = 1500;

/** Marks the page when a worker answers. Without one the story would play all the same, on the page's thread. */
function markAnswers() {
  globalThis.Worker = class extends Worker {
    constructor(address) {
      super(address);
      this.addEventListener("message", ({ data }) => "output" in data && document.body.classList.add("answered"));
    }
  };
}

const story = `${folder}/bridge.html`;
const published = await publish({ ink: readFileSync(repository("crates/cli/tests/fixtures/stories/bridge.ink.json")) });
writeFileSync(story, published.replace("<main>", `<script>(${markAnswers})()</script><main>`));

/** A click that follows another too soon counts as half of a double tap, so one that brings no turn is made again. */
async function stab(window) {
  const before = await window.textOf(LOG);
  let clickedAt = 0;
  await until("a turn", async () => {
    if ((await window.textOf(LOG)) !== before || (clickedAt && !(await window.look(STAB)))) return true;
    if (Date.now() - clickedAt < BEFORE_CLICKING_AGAIN_MS) return false;
    clickedAt = Date.now();
    await window.clickIfShown(STAB);
  });
}

/** Stabs until the bout is over, with a reload after the first turn. */
async function fightThroughReload(window) {
  await stab(window);
  const told = await window.textOf(LOG);
  await window.reload();
  assert.equal(await window.textOf(LOG), told);
  while (await window.look(STAB)) await stab(window);
}

for (const [name, browser] of Object.entries(BROWSERS)) {
  describe(name, () => {
    let window;
    before(async () => {
      window = await openWindow(browser);
    });
    after(() => window?.close());

    test("a seeded fight on the page outlasts a reload, and goes as in Chromium", async (t) => {
      t.diagnostic(`${name} ${window.version}`);
      const chromium = await visit(t, BOUT);
      await fightOn(chromium);
      await window.goTo(site.url + BOUT);
      await fightThroughReload(window);
      assert.match(await window.textOf(LOG), /RESPONDS WITH/);
      assert.equal(await window.textOf(LOG), await chromium.locator(LOG).textContent());
    });

    test("the solver's worker gives Chromium's odds", async (t) => {
      const odds = await figure(await visit(t, "#/balance"), "You win");
      assert.match(odds, /^\d+\.\d%$/);
      await window.goTo(`${site.url}#/balance`);
      await window.find("dd", odds);
    });

    test("a published story is played from the disk to its end, through a reload in mid-fight", async () => {
      await window.goTo(pathToFileURL(story).href);
      await window.click("button", "Fight him");
      await window.find("body.answered");
      await fightThroughReload(window);
      await window.click("button", "Continue");
      await window.find("p", "THE END");
    });
  });
}
