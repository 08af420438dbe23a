// The page with no network, and while the site moves on to its next release.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { build } from "vite";
import { launch, repository } from "../../npm/test/browser.js";
import { loseRun } from "./runner.js";
import { DIST } from "./site.js";
import {
  button,
  folder,
  follow,
  goTo,
  LONG_BOUT,
  movesOn,
  panel,
  press,
  recordOn,
  reload,
  sees,
  site,
} from "./visitor.js";

/** A real build, whose engine differs by an empty custom section named `next`. */
async function buildNextRelease() {
  const [engine, outDir] = [join(folder, "lanista.wasm"), join(folder, "next")];
  const section = Buffer.from("\x00\x05\x04next", "latin1");
  writeFileSync(engine, Buffer.concat([readFileSync(repository("npm/dist/lanista.wasm")), section]));
  const alias = [{ find: /^lanista\/lanista\.wasm/, replacement: engine }];
  await build({ root: repository("web"), logLevel: "error", resolve: { alias }, build: { outDir } });
  return outDir;
}
const NEXT = await buildNextRelease();

/** A browser logs each failed request as an error, so only the page's own errors count. */
async function traveller(t, address, browser = site.browser) {
  const context = await browser.newContext({ reducedMotion: "reduce" });
  context.setDefaultTimeout(60_000);
  const errors = [];
  context.on("weberror", (report) => errors.push(report.error().message));
  await context.addInitScript(() => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = (module, imports) => {
      window.engine = WebAssembly.Module.customSections(module, "next").length > 0 ? "next" : "first";
      return instantiate(module, imports);
    };
  });
  t.after(async () => {
    await context.close();
    Object.assign(site.host, { folder: DIST, lacks: undefined, isDown: false });
    assert.deepEqual(errors, []);
  });
  const page = await context.newPage();
  await goTo(page, address);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return page;
}

async function type(page, line) {
  await page.getByLabel("Your command").fill(line);
  await page.keyboard.press("Enter");
}

async function closeIn(page) {
  const told = await page.locator(".log p").count();
  await page.keyboard.press("c");
  await page.locator(".log p").nth(told).waitFor();
}

const engineOn = (page) => page.evaluate(() => window.engine);
const assetsOf = (release) => readdirSync(join(release, "assets")).sort();

async function keptAssets(page) {
  const addresses = await page.evaluate(async () => {
    const cache = await caches.open((await caches.keys())[0]);
    return (await cache.keys()).map(({ url }) => url);
  });
  return addresses.flatMap((address) => address.split("/assets/")[1] ?? []).sort();
}

async function keepsExactly(page, release) {
  const wanted = assetsOf(release);
  for (let tries = 0; tries < 300 && String(await keptAssets(page)) !== String(wanted); tries++) await pause(100);
  assert.deepEqual(await keptAssets(page), wanted);
}

/** As when the visitor comes back to the tab. It resolves when the browser has stored the update, or given it up. */
const lookForUpdate = (page) =>
  page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    if (installing) await new Promise((over) => installing.addEventListener("statechange", over));
  });

test("Chromium finds the page fit to install", async (t) => {
  // The headless shell installs nothing, and so finds no fault with any page.
  const whole = await launch();
  const page = await traveller(t, "", whole).finally(() => t.after(() => whole.close()));
  const browser = await page.context().newCDPSession(page);
  const { errors, manifest } = await browser.send("Page.getAppManifest");
  assert.deepEqual([errors, manifest.startUrl, manifest.scope], [[], site.url, site.url]);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  // A test's browser has no profile to install it in.
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
});

test("after the shortest of visits, a run and Gladiators are played with no network", async (t) => {
  const first = await traveller(t, "");
  site.host.isDown = true;
  const page = await first.context().newPage();
  await first.close();
  await goTo(page, "index.html?from=home#/run/7");
  await loseRun(page);
  await goTo(page, LONG_BOUT);
  await page.keyboard.press("c");
  await reload(page);
  assert.deepEqual(await movesOn(page), ["close"]);
});

test("after the shortest of visits, a foe who needs the solver is fought with no network", async (t) => {
  const page = await traveller(t, "");
  site.host.isDown = true;
  await goTo(page, "#/sparring");
  await closeIn(page);
  assert.deepEqual(await movesOn(page), ["close"]);
});

test("whatever was just played works with no network, though the visit was too short to fetch the rest", async (t) => {
  const games = [
    ["#/play?game=numbers&goal=60&limit=9&hints=off&seed=1&v=1", (page) => press(page, "Take 1")],
    ["#/teletype/play?game=numbers&goal=60&limit=9&seed=1&v=1", (page) => type(page, "1")],
    ["#/play?game=gladiators&rules=arena&you=7/12/10&foe=7/12/10&opponent=perfect&seed=2&v=1", closeIn],
  ];
  for (const [address, move] of games) {
    site.host.isDown = false;
    const page = await traveller(t, address);
    await move(page);
    site.host.isDown = true;
    await reload(page);
    assert.equal(await page.getByText("This could not be opened").count(), 0, address);
    const before = (await recordOn(page)).log.length;
    await move(page);
    assert.ok(before > 1 && (await recordOn(page)).log.length > before, address);
  }
});

test("after two moves, the coach and every other view work with no network too", async (t) => {
  const page = await traveller(t, LONG_BOUT);
  await page.keyboard.type("cc");
  await keepsExactly(page, DIST);
  site.host.isDown = true;
  await reload(page);
  await press(page, "Hint", "Show the move", "Show every value");
  await panel(page, "Every value").getByRole("table").first().waitFor();
  await goTo(page, "#/numbers");
  await press(page, "Take 1");
  await goTo(page, "#/balance");
  await page.locator(".plot polyline").first().waitFor({ state: "attached" });
  await goTo(page, "#/circus");
  await sees(page, "Your father borrowed");
  await follow(page, "Workshop");
  await page.locator(".cm-editor").first().waitFor();
});

test("a new release is used at the next load, with the game as it was, and then with no network", async (t) => {
  const page = await traveller(t, LONG_BOUT);
  await page.keyboard.press("c");
  assert.equal(await engineOn(page), "first");
  site.host.folder = NEXT;
  await reload(page);
  assert.equal(await engineOn(page), "next");
  await page.keyboard.press("s");
  await lookForUpdate(page);
  site.host.isDown = true;
  await reload(page);
  assert.equal(await engineOn(page), "next");
  assert.deepEqual(await movesOn(page), ["close", "stab"]);
});

test("an open tab is offered the update, plays on until it takes it, and the old files then go", async (t) => {
  const page = await traveller(t, LONG_BOUT);
  await page.keyboard.type("cc");
  await keepsExactly(page, DIST);
  site.host.folder = NEXT;
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await sees(page, "A new version of Lanista is ready");
  await page.keyboard.press("s");
  // The site no longer has this release's review.
  await press(page, "Review");
  await sees(page, "Turn by turn");
  assert.equal(await engineOn(page), "first");

  await Promise.all([page.waitForEvent("load"), button(page, "Reload").click()]);
  await sees(page, "Turn by turn");
  assert.equal(await engineOn(page), "next");
  assert.deepEqual(await movesOn(page), ["close", "close", "stab"]);

  // The browser hands over when the last tab has left.
  await page.goto("about:blank");
  await pause(1000);
  await goTo(page, "");
  await keepsExactly(page, NEXT);
});

test("a release that is only half on the server does not spoil the copy", async (t) => {
  const page = await traveller(t, LONG_BOUT);
  await page.keyboard.press("c");
  Object.assign(site.host, { folder: NEXT, lacks: /\.wasm$/ });
  await lookForUpdate(page);
  site.host.isDown = true;
  await reload(page);
  assert.equal(await engineOn(page), "first");
  assert.deepEqual(await movesOn(page), ["close"]);
});
