/** The page draws itself while the engine is on its way. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { assertAccessible } from "../../npm/test/browser.js";
import { newVisitor, sees, settled, site } from "./visitor.js";

/** Has the server send half of the engine, and the rest when the function that this gives is called. */
function stallEngine(t) {
  const resumed = new AbortController();
  site.host.stall = { name: /\.wasm$/, until: once(resumed.signal, "abort") };
  const resume = () => {
    site.host.stall = undefined;
    resumed.abort();
  };
  t.after(resume);
  return resume;
}

test("the first screen says how much of the engine has come, which is compiled meanwhile, and its links work", async (t) => {
  const resume = stallEngine(t);
  const page = await newVisitor(t);
  await page.addInitScript(() => {
    const { compileStreaming } = WebAssembly;
    WebAssembly.compileStreaming = (response) => {
      globalThis.isCompiling = true;
      return compileStreaming(response);
    };
  });
  const fetched = [];
  page.on("request", (request) => request.url().endsWith(".wasm") && fetched.push(request.url()));
  await page.goto(site.url, { waitUntil: "commit" });
  await page.getByRole("heading", { name: "The Games" }).waitFor();
  await sees(page, "Loading the games’ engine…");
  await page.waitForFunction(() => Math.abs(document.querySelector("progress").value - 0.5) < 0.01);
  assert.equal(await page.evaluate(() => globalThis.isCompiling), true);
  await assertAccessible(page);

  await page.getByRole("link", { name: "Battle of Numbers" }).click();
  await page.getByRole("heading", { name: "Battle of Numbers" }).waitFor();
  resume();
  await settled(page);
  await page.locator("lanista-numbers").waitFor();
  assert.equal(fetched.length, 1);
});

test("the engine is asked for before the page's script has come", async (t) => {
  const page = await newVisitor(t);
  const engine = page.waitForRequest(/\.wasm$/);
  await page.route("**/index-*.js", (script) => engine.then(() => script.continue()));
  await page.goto(site.url);
  await page.locator("[data-manoeuvre=stab]").waitFor();
  assert.equal((await engine).method(), "GET");
});

test("an engine that is sent under another type is compiled all the same", async (t) => {
  const page = await newVisitor(t);
  await page.route("**/*.wasm", async (engine) =>
    engine.fulfill({ response: await engine.fetch(), contentType: "application/octet-stream" }),
  );
  await page.goto(site.url);
  await settled(page);
  assert.equal(await page.locator("[data-manoeuvre=stab]").count(), 1);
});
