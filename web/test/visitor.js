/** What the tests do on the page, as a person would do it. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, before } from "node:test";
import { launchForTests, openPage, repository, scratchFolder } from "../../npm/test/browser.js";
import { openSite } from "./site.js";

export const site = {};
before(async () => Object.assign(site, await openSite(launchForTests)));
after(() => site.close());

export const folder = scratchFolder();

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

/** The command line's standard output. */
export function lanista(args, input = "") {
  const program = process.env.LANISTA ?? repository("target/debug/lanista");
  const env = { ...process.env, LANISTA_DATA: folder };
  return execFileSync(program, args, { input, env, encoding: "utf8", stdio: "pipe" });
}

/**
 * A tab in a browser of its own. The test fails on a console error, or a request to anywhere else.
 * It keeps no copy for use offline unless asked to, since a test cannot intercept what comes from that.
 */
export async function newVisitor(test, options) {
  const page = await openPage(test, site.browser, { serviceWorkers: "block", ...options });
  const strays = [];
  page.context().on("request", (request) => {
    const address = request.url();
    if (!address.startsWith(site.url) && !/^(blob|data|file):/.test(address)) strays.push(address);
  });
  test.after(() => assert.deepEqual(strays, []));
  return page;
}

/** Waits for the view, and for every answer in it. */
export const settled = (page) =>
  page.waitForFunction(() => {
    const isBusy = (root) =>
      root.querySelector("[aria-busy=true]") ||
      [...root.querySelectorAll("lanista-fight, lanista-story")].some(
        ({ shadowRoot }) => shadowRoot && isBusy(shadowRoot),
      );
    return document.querySelector("main h1") && !isBusy(document);
  });

export async function goTo(page, address) {
  await page.goto(new URL(address, site.url).href);
  await settled(page);
}

export async function visit(test, address, options) {
  const page = await newVisitor(test, options);
  await goTo(page, address);
  return page;
}

export async function reload(page) {
  await page.reload();
  await settled(page);
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: true }).first();

export async function press(page, ...names) {
  for (const name of names) {
    await button(page, name).click();
    await settled(page);
  }
}

export async function follow(page, name) {
  await page.getByRole("link", { name, exact: true }).first().click();
  await settled(page);
}

export const sees = (scope, text) => scope.getByText(text).filter({ visible: true }).first().waitFor();

export const panel = (page, title) => page.locator("section", { has: page.getByRole("heading", { name: title }) });

export const figure = (page, name) => page.locator(`dt:has-text("${name}") + dd`).innerText();

export const giveFile = (page, label, name, content) =>
  page.getByLabel(label).setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

/** Presses a button, and gives the path of the file that it downloads. */
export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const path = `${folder}/${download.suggestedFilename()}`;
  await download.saveAs(path);
  return path;
}

export const recordOn = async (page) => JSON.parse(readFileSync(await downloaded(page, "Download record"), "utf8"));

/** Your own manoeuvres in the game on the page. */
export const movesOn = async (page) => (await recordOn(page)).log.flatMap(({ turn }) => turn?.you ?? []);

/** A bout that neither side can end in its first few turns. */
export const LONG_BOUT = "#/play?game=gladiators&you=5/30/10&foe=5/30/10&seed=1&v=1";

export const percent = (chance) => `${(chance * 100).toFixed(1)}%`;
