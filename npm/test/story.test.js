import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Compiler } from "inkjs/full";
import { publish } from "lanista/publish";
import {
  assertAccessible,
  commandLine,
  fightOn,
  html,
  launchForTests,
  openPage,
  repository,
  scratchFolder,
  serve,
  tapRepeatedly,
} from "./browser.js";
import { asksBeforeLeaving, fillStorage, restoreStorage, stallDatabase, storedValues, untilStored } from "./storage.js";

const browser = await launchForTests();
after(() => browser.close());
const folder = scratchFolder();
const INCLUDE = readFileSync(new URL(import.meta.resolve("lanista/lanista.ink")), "utf8");
const compiled = (source) => new Compiler(`${source}\n${INCLUDE}`).Compile().ToJson();

const roster = "name,strength,constitution,dexterity,habit\nHero,5,60,10,\nOx,4,12,0,bash\n";
const GATE = `# title: The Gate
One # heading
An ox bars the gate.
* [Fight] -> fight("Hero", "Ox") ->
  Outcome: {last_outcome()}, in {last_turns()} turns.
* [Play] -> battle_of_numbers("Ox", 4, 3, "you") ->
  Outcome: {last_outcome()}.
- -> END`;
const gate = { ink: compiled(GATE), roster };

async function published(name, files) {
  writeFileSync(join(folder, name), await publish(files));
  return pathToFileURL(join(folder, name)).href;
}

const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
const shows = (scope, text) => scope.getByText(text).first().waitFor();

async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  return file;
}

async function load(page, file) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Load")]);
  await chooser.setFiles(file);
}

/** Two turns, a reload, and the rest. A stab at range 4 takes 2 of the ox's 12, and he never dodges or steps. */
async function fightAcrossReload(scope, reload) {
  await press(scope, "Fight");
  for (let turn = 0; turn < 2; turn++) await scope.locator("[data-manoeuvre=stab]").click();
  await shows(scope, "8/12");
  await reload();
  await shows(scope, "8/12");
  await fightOn(scope);
  await press(scope, "Continue");
  await shows(scope, "Outcome: win, in 6 turns.");
  await shows(scope, "THE END");
}

test("a published story plays from a file, across a reload in mid-fight, and fetches nothing", async (t) => {
  const page = await openPage(t, browser, { viewport: { width: 360, height: 640 } });
  const address = await published("gate.html", gate);
  const fetched = new Set();
  page.on("request", (request) => request.url().startsWith("blob:") || fetched.add(request.url()));
  await page.goto(address);
  await page.reload();
  await page.getByRole("heading", { name: "One" }).waitFor();
  assert.equal(await page.title(), "The Gate");
  await assertAccessible(page);
  await fightAcrossReload(page, () => page.reload());
  assert.deepEqual([...fetched], [address]);
});

for (const [name, sandbox, warned] of [
  ["as on itch.io", "", false],
  ["that is sandboxed", 'sandbox="allow-scripts"', true],
]) {
  test(`it plays across a reload in another site's iframe ${name}`, async (t) => {
    await published("gate.html", gate);
    const [site, games] = [await serve(t, folder), await serve(t, folder)];
    const frameTag = `<iframe title="Game" width="700" height="700" scrolling="no" ${sandbox} src="${games}/gate.html"></iframe>`;
    writeFileSync(join(folder, "site.html"), html(frameTag));
    const page = await openPage(t, browser);
    await page.goto(`${site}/site.html`);
    const scope = page.frameLocator("iframe");
    const reloadFrame = () => {
      const frame = page.frames()[1];
      return Promise.all([frame.waitForNavigation(), frame.evaluate(() => void setTimeout(() => location.reload()))]);
    };
    await fightAcrossReload(scope, warned ? reloadFrame : () => page.reload());
    assert.equal(await scope.getByText("storage is full or blocked").isVisible(), warned);
    await shows(scope, /In a frame such as this.*press Save/);
  });
}

test("it plays by keyboard alone, Battle of Numbers too", async (t) => {
  const page = await openPage(t, browser);
  await page.goto(await published("gate.html", gate));
  await shows(page, "An ox");
  await page.keyboard.press("2");
  await page.locator("lanista-numbers").waitFor();
  await page.keyboard.press("3");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Continue" }).waitFor();
  await page.keyboard.press("Enter");
  await shows(page, "Outcome: win.");
});

test("after a fight by keyboard, Enter goes on with the story", async (t) => {
  const page = await openPage(t, browser);
  await page.goto(await published("gate.html", gate));
  await shows(page, "An ox");
  await page.keyboard.press("1");
  const stab = page.locator("[data-manoeuvre=stab]");
  await stab.focus();
  while (await stab.isVisible()) await page.keyboard.press("s");
  await page.keyboard.press("Enter");
  await shows(page, "Outcome: win");
});

test("with storage full it says so, and a save file carries a fight to another browser", async (t) => {
  const address = await published("gate.html", gate);
  const [full, other] = [await openPage(t, browser), await openPage(t, browser)];
  await full.goto(address);
  await shows(full, "An ox");
  await fillStorage(full);
  await press(full, "Fight");
  await full.locator("[data-manoeuvre=stab]").click();
  await shows(full, "storage is full or blocked");
  assert.equal(await asksBeforeLeaving(full), true);
  const saved = await download(full);

  await other.goto(address);
  await load(other, { name: "notes.json", mimeType: "application/json", buffer: Buffer.from("{}") });
  await shows(other, "notes.json cannot be loaded: this is not a saved story");
  await shows(other, "An ox");
  await load(other, await saved.path());
  await shows(other, "10/12");
});

test("a fight passes from the terminal to the browser and back", async (t) => {
  const [story, cast, save] = ["gate.json", "cast.csv", "save.json"].map((name) => join(folder, name));
  writeFileSync(story, gate.ink);
  writeFileSync(cast, roster);
  const inTerminal = (...typed) => commandLine(["story", story, "--roster", cast, "--save", save], typed);
  inTerminal("1", "stab");

  const page = await openPage(t, browser);
  await page.goto(await published("gate.html", gate));
  await load(page, save);
  await shows(page, "10/12");
  await page.locator("[data-manoeuvre=stab]").click();
  await (await download(page)).saveAs(save);
  assert.match(inTerminal("stab", "stab", "stab", "stab"), /Outcome: win, in 6 turns/);
});

test("an edited story offers its old place, and stories do not overwrite each other's", async (t) => {
  const page = await openPage(t, browser);
  const first = await published("gate.html", gate);
  await page.goto(first);
  await press(page, "Fight");
  await page.locator("[data-manoeuvre=stab]").click();

  await page.goto(await published("edited.html", { roster, ink: compiled(GATE.replace("An ox", "A bull")) }));
  await shows(page, "The story has changed");
  await press(page, "Go on with the story as it was");
  await shows(page, "10/12");
  await press(page, "Start again");
  await press(page, "Lose your place?");
  await shows(page, "A bull");

  await page.goto(await published("other.html", { ...gate, title: "Another" }));
  await press(page, "Start the new one");
  await shows(page, "An ox");
  await page.goto(first);
  await shows(page, "10/12");
});

/** A story of numbered pages. */
const pages = (opening, tags = "# title: The Duel") => ({
  ink: compiled(`${tags}\n${opening}\n- (page) Page {page}.\n+ [Turn] -> page`),
});

async function turnTo(page, last, first = 1) {
  for (let number = first; number < last; number++) {
    await shows(page, `Page ${number}.`);
    await page.keyboard.press("1");
  }
  await shows(page, `Page ${last}.`);
}

async function otherTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return tab;
}

const storedPlaces = (page) => storedValues(page, "place");

test("a tab that has fallen behind keeps both places, and either can be taken up or forgotten", async (t) => {
  const behind = await openPage(t, browser);
  await behind.goto(await published("pages.html", pages("Two tabs.")));
  await turnTo(behind, 2);
  await untilStored(behind, "place", "Page 2.");
  const before = await storedPlaces(behind);
  const ahead = await otherTab(behind);
  await shows(ahead, "Page 2.");
  assert.deepEqual(await storedPlaces(ahead), before, "to look is not to write");
  await turnTo(ahead, 12, 2);
  await turnTo(behind, 3, 2);
  await shows(behind, "both places are kept");
  await Promise.all([ahead.reload(), behind.reload()]);
  await Promise.all([shows(ahead, "Page 12."), shows(behind, "Page 3.")]);

  await press(behind, "Places");
  await assertAccessible(behind);
  await press(behind, "Forget the others");
  await turnTo(ahead, 13, 12);
  await press(behind, "Forget them");
  await shows(behind, "both places are kept");
  await press(behind, "Places");
  await behind.getByRole("button", { name: /Go to “Page 13/ }).click();
  await behind.getByText("Page 13.", { exact: true }).waitFor();
  for (const name of ["Places", "Forget the others", "Forget them"]) await press(behind, name);
  await behind.getByText("Page 13.", { exact: true }).waitFor();
  assert.equal(Object.keys(await storedPlaces(behind)).length, 1);
});

test("neither starting again nor a question left open overwrites what another tab has read", async (t) => {
  const stale = await openPage(t, browser);
  await stale.goto(await published("pages.html", pages("It was a dark and stormy night in the arena.")));
  await turnTo(stale, 2);
  await stale.goto(await published("pages.html", pages("It was a dark and stormy night in the circus.")));
  await shows(stale, "The story has changed");
  const [ahead, restarting] = [await otherTab(stale), await otherTab(stale)];
  await shows(restarting, "The story has changed");
  await press(ahead, "Start the new one");
  await turnTo(ahead, 5);
  await press(stale, "Go on with the story as it was");
  await press(restarting, "Start again");
  await press(restarting, "Lose your place?");
  for (const tab of [stale, restarting]) await shows(tab, "both places are kept");
  await ahead.reload();
  await shows(ahead, "Page 5.");
});

test("stories of one title are told apart by their words or their ifid, and all keep their places", async (t) => {
  const page = await openPage(t, browser);
  const openings = ["Pistols at dawn.", "Two wizards meet.", "The chess clock ticks.", "Banjos, at ten paces."];
  const open = async (...story) => page.goto(await published("duel.html", pages(...story)));
  for (const [index, opening] of openings.entries()) {
    await open(opening);
    await shows(page, opening);
    await turnTo(page, index + 2);
  }
  for (const [index, opening] of openings.entries()) {
    await open(opening);
    await shows(page, `Page ${index + 2}.`);
  }

  await open("A first draft.", "# title: Draft\n# ifid: one");
  await turnTo(page, 2);
  await open("A first draft.", "# title: Draft\n# ifid: two");
  await shows(page, "Page 1.");
  await open("Every word is new.", "# title: Final\n# ifid: one");
  await press(page, "Go on with the story as it was");
  await shows(page, "Page 2.");
});

test("a reader's place outlasts a corrected title, and the story's gaining an ifid", async (t) => {
  const page = await openPage(t, browser);
  const open = async (tags) => page.goto(await published("duel.html", pages("Pistols at dawn.", tags)));
  await open("# title: The Dule");
  await turnTo(page, 2);
  const editions = ["# title: The Duel", "# title: The Duel\n# ifid: one", "# title: A Duel\n# ifid: one"];
  for (const [index, tags] of editions.entries()) {
    await open(tags);
    await press(page, "Go on with the story as it was");
    await turnTo(page, index + 3, index + 2);
  }
});

test("a page that is turned just before a reload stays turned, in a story opened from a disk", async (t) => {
  const page = await openPage(t, browser);
  await page.goto(await published("pages.html", pages("")));
  await shows(page, "Page 1.");
  await stallDatabase(page);
  await turnTo(page, 3);
  await page.reload();
  await shows(page, "Page 3.");
});

test("edit after edit does not fill the storage", async (t) => {
  const page = await openPage(t, browser);
  const long = `{false: ${"Words that are never shown. ".repeat(15_000)}}`;
  for (let edit = 0; edit < 5; edit++) {
    await page.goto(await published("long.html", pages(`${long}\nEdit ${edit}.`)));
    if (edit > 0) await press(page, "Start the new one");
    await turnTo(page, 2);
  }
  assert.equal(Object.keys(await storedPlaces(page)).length, 3);
});

test("Load keeps the place that the reader had, and asks before it opens another story", async (t) => {
  const page = await openPage(t, browser);
  await page.goto(await published("other.html", pages("Two wizards meet.")));
  await shows(page, "Page 1.");
  const foreign = await (await download(page)).path();
  await page.goto(await published("pages.html", pages("Pistols at dawn.")));
  await turnTo(page, 2);
  const early = await (await download(page)).path();
  await turnTo(page, 4, 2);
  await untilStored(page, "place", "Page 4.");

  const before = await storedPlaces(page);
  await load(page, foreign);
  await shows(page, "is a save of another story");
  await press(page, "Stay in this story");
  await shows(page, "Page 4.");
  await load(page, foreign);
  await press(page, "Read the other story");
  await turnTo(page, 2);
  await shows(page, "This is another story");
  assert.deepEqual(await storedPlaces(page), before);

  await page.reload();
  await load(page, early);
  await shows(page, "The place that you had before is kept");
  await press(page, "Places");
  await shows(page, "Go to “Page 4.”");
});

test("a double tap turns one page, and does not start again", async (t) => {
  for (const touch of [false, true]) {
    const page = await openPage(t, browser, { hasTouch: touch });
    await page.goto(await published("pages.html", pages("")));
    const named = (name) => page.getByRole("button", { name, exact: true });
    await tapRepeatedly(named("Turn"), 2, { touch });
    await tapRepeatedly(named("Start again"), 2, { touch });
    await shows(page, "Lose your place?");
    assert.equal(await page.locator("[part=page]").innerText(), "Page 2.");
  }
});

test("the browser is asked to keep its storage once there is a place worth keeping", async (t) => {
  const page = await openPage(t, browser);
  await page.addInitScript(() => {
    const persist = navigator.storage.persist.bind(navigator.storage);
    window.asked = 0;
    navigator.storage.persist = () => ++window.asked && persist();
  });
  await page.goto(await published("pages.html", pages("")));
  await shows(page, "Page 1.");
  assert.equal(await page.evaluate(() => window.asked), 0);
  await turnTo(page, 3);
  await untilStored(page, "place", "Page 3.");
  assert.equal(await page.evaluate(() => window.asked), 1);
  assert.equal(await page.getByText("In a frame").count(), 0);
});

test("a published story plays under the policy that the manual gives", async (t) => {
  const [, policy] = readFileSync(repository("docs/publishing.md"), "utf8").match(/Content-Security-Policy: (.*)/);
  const meta = `<meta http-equiv="Content-Security-Policy" content="${policy}">`;
  writeFileSync(join(folder, "strict.html"), (await publish(gate)).replace("<title>", `${meta}<title>`));
  const page = await openPage(t, browser);
  await page.goto(`${await serve(t, folder)}/strict.html`);
  await fightAcrossReload(page, () => page.reload());
});

test("in the browser too, sums are ink's own, and an endless loop is stopped", async (t) => {
  const page = await openPage(t, browser);
  const sums = "VAR luck = -3\nVAR half = 1.5\n~ half = half * 2\n* [Go]\n- {luck / 2} and {half / 2}.";
  const ink = compiled(`${sums}\n* [Deeper] {deeper()}\n-> END\n=== function deeper() ===\n~ return deeper()`);
  await page.goto(await published("sums.html", { ink }));
  await shows(page, "Go");
  await page.reload();
  await press(page, "Go");
  await shows(page, "-1 and 1.5.");
  await press(page, "Deeper");
  await shows(page, "runs on without reaching a choice or an end, near “deeper”");
});

test("a damaged place is kept until the reader gives it up, and a version 1 place opens", async (t) => {
  const page = await openPage(t, browser);
  await page.goto(await published("gate.html", gate));
  await shows(page, "An ox");
  await untilStored(page, "place", "An ox");
  const [id] = Object.keys(await storedPlaces(page));
  const store = (text) => page.evaluate(([id, text]) => localStorage.setItem(`lanista-story:${id}`, text), [id, text]);
  await store('{"version": 1, "sa');
  await page.reload();
  await shows(page, "Your saved place cannot be opened: it is damaged");
  assert.equal((await storedPlaces(page))[id], '{"version": 1, "sa');
  await page.locator(".choice", { hasText: "Start again" }).click();
  await untilStored(page, "place", "An ox");
  await store(readFileSync(repository("npm/test/fixtures/place-v1.json"), "utf8"));
  await page.reload();
  await shows(page, "10/12");
});

test("a place is found under the key that the first release gave it", async (t) => {
  const place = readFileSync(repository("npm/test/fixtures/place-v1.json"), "utf8");
  const ink = JSON.parse(JSON.parse(place).save).source;
  const page = await openPage(t, browser);
  await page.addInitScript((place) => localStorage.setItem("lanista-story:The%20Gate:1jhji93", place), place);
  await page.goto(await published("first.html", { ink, roster }));
  await shows(page, "10/12");
  await page.goto(await published("edited.html", { ink, roster: roster.replace("60", "50") }));
  await press(page, "Go on with the story as it was");
  await shows(page, "10/12");
});

/** The fixtures below are of a reader who has stabbed the troll once. */
async function assertFightsOn(page) {
  await shows(page, "10/12");
  await fightOn(page);
  await press(page, "Continue");
  await shows(page, "THE END");
}

test("a place in version 1 of the database goes on in mid-fight", async (t) => {
  const stored = readFileSync(repository("npm/test/fixtures/database-v1.json"), "utf8");
  const [[, { value }]] = JSON.parse(stored).stores.entries;
  const page = await openPage(t, browser);
  writeFileSync(join(folder, "blank.html"), html(""));
  await page.goto(pathToFileURL(join(folder, "blank.html")).href);
  await restoreStorage(page, stored);
  await page.goto(await published("bridge.html", { ink: JSON.parse(JSON.parse(value).save).source }));
  await assertFightsOn(page);
});

test("a browser's save of version 3 goes on in mid-fight", async (t) => {
  const save = repository("npm/test/fixtures/save-v3-inkjs.json");
  const page = await openPage(t, browser);
  await page.goto(await published("bridge.html", { ink: JSON.parse(readFileSync(save, "utf8")).source }));
  await shows(page, "A troll bars the bridge.");
  await load(page, save);
  await assertFightsOn(page);
});

test("markup in a story, its title and its names stays text", async (t) => {
  const markup = "</script><!--<script><img src=x onerror=alert(1)> é😀";
  const ink = compiled(`${markup.replace("--", "\\-\\-")}\n* [Go] -> fight("Hero", "<b>Ox</b>") ->\n-> END`);
  const page = await openPage(t, browser);
  const title = `</title>${markup}`;
  await page.goto(await published("markup.html", { ink, title, roster: roster.replace("Ox", "<b>Ox</b>") }));
  assert.equal(await page.title(), title);
  await page.getByText(markup, { exact: true }).waitFor();
  await press(page, "Go");
  await shows(page, "<b>Ox</b>");
  assert.equal(await page.locator("img").count(), 0);
});

test("a fault after the first choice is shown, and the place before it is kept", async (t) => {
  const page = await openPage(t, browser);
  const ink = compiled('Here.\n* [Go] -> fight("Hero", "Oxx") ->\n-> END');
  await page.goto(await published("fault.html", { ink, roster }));
  await press(page, "Go");
  await shows(page, "no character named “Oxx”; did you mean “Ox”?");
  await page.reload();
  await shows(page, "Here.");
});

test("faulty files are refused with their cause", async () => {
  const refused = (files, message) => assert.rejects(publish(files), { name: "LanistaError", message });
  await refused({ ink: GATE }, /not a compiled ink story; in Inky/);
  await refused({ ink: "" }, /not a compiled ink story/);
  await refused({ ink: gate.ink.slice(0, 500) }, /compiled story is damaged/);
  await refused({ ink: " ".repeat(7 << 20) }, /limit of 6 MiB/);
  await refused({ ink: compiled("-> a\n=== a ===\n~ temp x = 1\n-> a") }, /runs on without reaching a choice/);
  await refused({ ink: compiled("-> a\n=== a ===\nAgain.\n-> a") }, /runs on without reaching a choice/);
  await refused({ ink: compiled("{f()}\n=== function f() ===\n~ return f()") }, /runs on without reaching a choice/);
  await refused({ ink: compiled('{strength_of("Ox")}') }, /no character named `Ox`/);
  await refused({ ink: compiled("# roster: cast.csv\nHello.") }, /needs its roster, cast.csv/);
  await refused({ ...gate, rules: "version = 1\nbouts = 2" }, /^line 2: in the rule file, `bouts`/);
  await refused({ ...gate, roster: roster.replace("60", "many") }, /^in the roster, row 2, column C/);
});

test("files as editors save them publish as clean ones do", async () => {
  const windows = (text, encoding) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, encoding);
  const clean = await publish(gate);
  assert.equal(await publish({ ink: `\ufeff${gate.ink}\r\n`, roster: windows(roster, "utf8") }), clean);
  assert.equal(await publish({ ink: windows(gate.ink, "utf16le"), roster: windows(roster, "utf16le") }), clean);
});
