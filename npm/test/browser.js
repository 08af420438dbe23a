import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PATIENCE_MS = 60_000;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

/** A file of the repository. */
export const repository = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

function start(executablePath, ...flags) {
  assert.ok(executablePath, "the tests need chromium on PATH, or its path in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...flags] });
}

const wholeChromium = () => process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");

/** Chromium as a visitor has it: for timings, for pictures, and for what only the whole browser knows. */
export const launch = () => start(wholeChromium());

/**
 * Chromium at about half the cost. The whole browser builds a window for each test, with further processes for its
 * address bar, so its headless shell is used if that is installed. Each test also compiles the engine afresh, and most
 * end before optimising it has paid, so a function must run for longer than usual before it is optimised.
 */
export function launchForTests() {
  const shell = process.env.CHROMIUM ? undefined : onPath("chromium-headless-shell", "chrome-headless-shell");
  return start(shell ?? wholeChromium(), "--js-flags=--wasm-tiering-budget=200000000");
}

/** A page with its own storage. The test fails if it logs an error. */
export async function openPage(test, browser, options = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/** An empty folder that goes when the tests do. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "lanista-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** What the command line prints, with these lines typed. Its own saves go in a scratch folder. */
export function commandLine(words, typed) {
  const env = { ...process.env, LANISTA_DATA: scratchFolder() };
  const input = typed.map((line) => `${line}\n`).join("");
  const program = process.env.LANISTA ?? repository("target/debug/lanista");
  return execFileSync(program, words, { input, env, encoding: "utf8", stdio: "pipe" });
}

/** Serves a folder until the test ends, and gives its address. */
export async function serve(test, folder) {
  const server = createServer((request, response) => {
    const file = join(folder, new URL(request.url, "http://localhost").pathname);
    if (existsSync(file)) response.writeHead(200, { "content-type": TYPES[extname(file)] }).end(readFileSync(file));
    else response.writeHead(request.url === "/favicon.ico" ? 204 : 404).end();
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export const html = (body) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
  <meta name="color-scheme" content="light dark"><link rel="icon" href="data:,"><title>Test</title><body><main>${body}</main>`;

export async function assertAccessible(page) {
  await page.evaluate(readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8"));
  const { violations } = await page.evaluate(() => axe.run());
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}

/** Waits until no fight or story in `scope` is waiting for a worker. */
export const answered = (scope) =>
  scope.locator(":is(.controls, .page)[aria-busy=true]").waitFor({ state: "detached" });

/** Presses one manoeuvre until the bout is over. */
export async function fightOn(scope, manoeuvre = "stab") {
  const button = scope.locator(`[data-manoeuvre=${manoeuvre}]`);
  await button.waitFor();
  while (await button.isVisible()) {
    await button.click();
    await answered(scope);
  }
}

/** Taps where a control is now, several times, whatever comes to lie there. */
export async function tapRepeatedly(control, times, { touch = false } = {}) {
  // Scrolling to it can raise the shield of an earlier tap, on the next frame. The trial then waits that out.
  await control.scrollIntoViewIfNeeded();
  await control.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  await control.click({ trial: true });
  const { x, y, width, height } = await control.boundingBox();
  const { mouse, touchscreen } = control.page();
  for (let tap = 0; tap < times; tap++) {
    const at = [x + width / 2 + (tap % 2) * 3, y + height / 2];
    await (touch ? touchscreen.tap(...at) : mouse.click(...at));
  }
}

/** Fails unless both lives, the last turn, every button and all that `also` selects can be seen whole. */
export async function assertInView(scope, also = []) {
  const fight = scope.locator("lanista-fight");
  await fight.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  const parts = fight.locator([".bar[role=meter]", ".log p:last-child", "button", ...also].join());
  const cut = await parts.evaluateAll(async (all) => {
    const shown = all.filter((part) => part.checkVisibility());
    // Unlike a box's place, this takes in whatever clips it.
    const seen = await new Promise((report) => {
      const observer = new IntersectionObserver(report);
      for (const part of shown) observer.observe(part);
    });
    const hidden = seen.filter((entry) => entry.boundingClientRect.height - entry.intersectionRect.height > 4);
    return hidden.map(({ target }) => `${innerWidth}x${innerHeight}: ${target.ariaLabel ?? target.textContent}`);
  });
  assert.deepEqual(cut, []);
}
