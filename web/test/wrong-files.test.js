import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { repository } from "../../npm/test/browser.js";
import { COIN } from "./author.js";
import { giveFile, press, sees, visit } from "./visitor.js";

const PICTURE = readFileSync(repository("web/public/icon.png"));

test("a file of the wrong kind is called what it is, and no message has backticks", async (t) => {
  const page = await visit(t, "#/publish");
  for (const [label, name, content, words] of [
    ["Rule file", "cast.csv", "name,hp\nAnn,3\n", /cast\.csv was not used\. It is a spreadsheet, not a rule file/],
    ["Rule file", "map.toml", PICTURE, /map\.toml was not used\. It is a picture, not a rule file/],
    ["Rule file", "notes.txt", "Buy milk.\n", /notes\.txt was not used\. It is text with no rules in it/],
    ["Roster", "coin.toml", COIN, /coin\.toml was not used\. It is a rule file, not a roster/],
    ["Rule file", "typo.toml", COIN.replace("life =", "lief ="), /did you mean “life”/],
  ]) {
    await giveFile(page, label, name, content);
    await sees(page, words);
  }
  await giveFile(page, "Roster", "cast.csv", "name,strength,constitution,dexterity,Habits\nOx,5,10,10,Sleeps\n");
  await sees(page, /head it “habit”/);
  assert.doesNotMatch(await page.locator("main").innerText(), /`/);
});

test("an author's style sheet fetches nothing, however its addresses are spelt", async (t) => {
  const page = await visit(t, "#/workshop/story");
  const fetched = [];
  page.on("request", (request) => request.url().includes("beacon") && fetched.push(request.url()));
  // These are on the page's own server, which its policy allows.
  const css = String.raw`/* it's */ p { background: \75rl(beacon-1) } /* that's */
/* " */ p { --hidden: u\72 l(beacon-2); border-image: var(--hidden) 1; mask-image: ur\6\63 (beacon-3) } /* " */
p { color: rgb(1, 2, 3) } p::before { content: "\201C" }`;
  const files = { "story.ink": strToU8("# style: look.css\nHello there.\n"), "look.css": strToU8(css) };
  await press(page, "Projects");
  await giveFile(page, "Open sources", "tale.zip", zipSync(files));
  const line = page.locator("lanista-story p", { hasText: "Hello there." });
  const look = await line.evaluate((p) => [getComputedStyle(p).color, getComputedStyle(p, "::before").content]);
  assert.deepEqual(look, ["rgb(1, 2, 3)", '"“"']);
  await page.screenshot();
  assert.deepEqual(fetched, []);
});

test("the page's own policy refuses a picture from elsewhere, and allows a worker from a blob", async (t) => {
  // A second tab, since the first fails the test on the error that a breach logs.
  const context = (await visit(t, "#/learn")).context();
  const page = await context.newPage();
  const response = await page.goto(context.pages()[0].url().replace(/#.*/, "index.html"));
  assert.equal(response.headers()["content-security-policy"], undefined);
  const found = await page.evaluate(async () => {
    const breach = new Promise((told) => document.addEventListener("securitypolicyviolation", told));
    new Image().src = URL.createObjectURL(new Blob([""]));
    const script = "WebAssembly.compile(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])).then(() => postMessage('ran'))";
    const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    const message = new Promise((told) => worker.addEventListener("message", told));
    return [(await breach).effectiveDirective, (await message).data];
  });
  assert.deepEqual(found, ["img-src", "ran"]);
});
