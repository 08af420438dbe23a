// The package as an author gets it: packed, and installed in an empty folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build, createServer } from "vite";
import { fightOn, html, launchForTests, openPage, repository, scratchFolder, serve } from "./browser.js";

const folder = scratchFolder();
const write = (name, text) => writeFileSync(join(folder, name), text);
const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8" });
const npm = (...words) => run("npm", ...words, "--silent", "--no-audit", "--no-fund").trim();

write("package.json", '{ "type": "module", "private": true }');
// Its dependencies are packed from the copies at hand, so that the test needs no network.
const folders = ["npm", ...["inkjs", "dompurify", "idb"].map((name) => `node_modules/${name}`)];
const packed = folders.map(repository).map((from) => npm("pack", from, "--ignore-scripts"));
npm("install", "--offline", "--omit=optional", ...packed.map((file) => `./${file}`));
copyFileSync(repository("crates/cli/tests/fixtures/stories/bridge.ink.json"), join(folder, "bridge.ink.json"));
write("brawl.toml", /```toml brawl.toml\n(.*?)```/s.exec(readFileSync(repository("README.md"), "utf8"))[1]);

const browser = await launchForTests();
after(() => browser.close());
const manual = readFileSync(join(folder, "node_modules/lanista/README.md"), "utf8");
const examples = (language) =>
  [...manual.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map((match) => match[1]);

async function assertFights(t, address) {
  const page = await openPage(t, browser);
  await page.goto(address);
  await fightOn(page);
  assert.equal(await page.title(), "win");
}

test("in Node, the manual's examples print what their comments say", () => {
  assert.ok(examples("js").length > 0);
  for (const example of examples("js")) {
    write("example.js", example);
    const promised = [...example.matchAll(/console\.log.*; \/\/ (.*\n)/g)].map((match) => match[1]).join("");
    assert.equal(run(process.execPath, "example.js"), promised);
  }
});

/** What a program prints as JSON, with the installed package loaded. */
function printedBy(program) {
  const imports = 'import { readFileSync } from "node:fs"; import { Game, init, odds } from "lanista"; await init();';
  write("program.js", `${imports}\nconsole.log(JSON.stringify(${program}));`);
  return JSON.parse(run(process.execPath, "program.js"));
}

test("it solves an author's own rule file", () => {
  write(
    "darts.toml",
    `version = 2
attributes = ["hp"]
life = "hp"
you = { hp = 1 }
foe = { hp = 1 }
[moves.aim]
side = "you"
does = '''
let die = d6
if die >= 5: their.hp = 0
elif die == 1: my.hp = 0
'''
[moves.hurl]
side = "you"
does = '''
if chance(3/5): their.hp = 0
else: my.hp = 0
'''`,
  );
  const { method, win, length, values } = printedBy('odds({ rules: readFileSync("darts.toml", "utf8") })');
  assert.equal(method, "exact");
  // Half of all aims end the bout, and two of those three faces win it. That beats the 3/5 of a hurl.
  for (const [found, expected] of [
    [win, 2 / 3],
    [length, 2],
    [values.hurl, 3 / 5],
  ]) {
    assert.ok(Math.abs(found - expected) < 1e-9, `${found} is not ${expected}`);
  }
});

test("it estimates the built-in boss when it is asked to, near the exact figure", () => {
  const question = { rules: "boss", foe: "dragon", tactic: "wary" };
  const questions = JSON.stringify([question, { ...question, method: "estimate", margin: 0.02, seed: 1 }]);
  const [exact, { method, win, margin }] = printedBy(`${questions}.map((question) => odds(question))`);
  assert.deepEqual([exact.method, method], ["exact", "estimate"]);
  assert.ok(margin > 0 && margin <= 0.02 && Math.abs(win - exact.win) <= 2 * margin, `${win} ± ${margin}`);
});

test("it estimates a boss who is too large to solve, without being asked to", () => {
  // The figure is a separate program's, from 4 million bouts.
  copyFileSync(repository("crates/cli/tests/conformance/large/boss.toml"), join(folder, "boss.toml"));
  const { method, win, margin } = printedBy('odds({ rules: readFileSync("boss.toml", "utf8"), tactic: "casual" })');
  assert.equal(method, "estimate");
  assert.ok(Math.abs(win - 0.6895) <= 2 * margin + 0.0005, `${win} ± ${margin}`);
});

test("from a plain script tag, the manual's page plays a fight", async (t) => {
  write("plain.html", html(examples("html")[0].replace("<lanista-fight", '<lanista-fight seed="1"')));
  await assertFights(t, `${await serve(t, folder)}/plain.html`);
});

const VITE_PAGE = html(`
<lanista-fight you="5/60/10" foe="4/12/0" opponent="bash"></lanista-fight>
<script type="module">
  import "lanista/fight";
  document.addEventListener("lanista-outcome", ({ detail }) => { document.title = detail.outcome; });
</script>`);
const vite = { root: folder, configFile: false, logLevel: "warn" };

test("it plays a fight under Vite's development server", async (t) => {
  write("index.html", VITE_PAGE);
  const server = await createServer({ ...vite, server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  await assertFights(t, server.resolvedUrls.local[0]);
});

test("it plays a fight in Vite's build, under a sub-path", async (t) => {
  write("index.html", VITE_PAGE);
  await build({ ...vite, base: "./" });
  await assertFights(t, `${await serve(t, folder)}/dist/index.html`);
});

test("its types tell the games apart, and refuse what the engine would", () => {
  copyFileSync(repository("npm/test/fixtures/typed.ts"), join(folder, "typed.ts"));
  const options = ["--noEmit", "--strict", "--target", "es2022", "--module", "preserve"];
  assert.equal(run(repository("node_modules/.bin/tsc"), ...options, "typed.ts"), "");
});

test("its command publishes ink source, and the file plays from the disk", async (t) => {
  copyFileSync(repository("crates/cli/tests/fixtures/stories/bridge.ink"), join(folder, "story.ink"));
  const [command] = /node node_modules.* publish [^`]*/.exec(readFileSync(repository("npm/README.md"), "utf8"));
  assert.match(run("sh", "-c", `${command} 2>&1`), /^Wrote story.html/);
  assert.match(npm("exec", "--offline", "--call", "lanista check story.ink 2>&1"), /no errors/);
  const page = await openPage(t, browser);
  await page.goto(pathToFileURL(join(folder, "story.html")).href);
  await page.getByRole("button", { name: "Fight him" }).click();
  await fightOn(page);
  await page.getByRole("button", { name: "Continue" }).click();
  await page.getByText("THE END").waitFor();
});
