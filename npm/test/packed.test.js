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
