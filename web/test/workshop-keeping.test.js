import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { strToU8, unzipSync, zipSync } from "fflate";
import { COIN, cell, pictureWidth, retype, rewrite, saved } from "./author.js";
import {
  button,
  downloaded,
  figure,
  fixture,
  follow,
  giveFile,
  goTo,
  newVisitor,
  press,
  reload,
  sees,
  settled,
  site,
  visit,
} from "./visitor.js";

const coin = (skill) => COIN.replace("skill = 1", `skill = ${skill}`);

async function write(page, rules) {
  await rewrite(page, "Rule file", rules);
  await saved(page);
  await settled(page);
}

async function projects(page) {
  await press(page, "Projects");
  await page.getByRole("dialog").waitFor();
  return page.getByRole("dialog").getByRole("listitem");
}

/** Stores a project as release 0.2.0 did, with one small file. */
const store = (page, id, record) =>
  page.evaluate(
    async ([id, record]) => {
      const stores = ["projects", "assets"];
      const opening = indexedDB.open("lanista-workshop", 1);
      opening.addEventListener("upgradeneeded", () => stores.map((name) => opening.result.createObjectStore(name)));
      await new Promise((done) => opening.addEventListener("success", done));
      const transaction = opening.result.transaction(stores, "readwrite");
      transaction.objectStore("projects").put(record, id);
      transaction.objectStore("assets").put({ "look.css": new TextEncoder().encode("p { margin: 0 }") }, id);
      await new Promise((done) => transaction.addEventListener("complete", done));
    },
    [id, record],
  );

test("two tabs that edit one project keep both, and neither deletes what it has not read", async (t) => {
  const first = await visit(t, "#/workshop");
  await write(first, coin(1));
  const second = await first.context().newPage();
  await goTo(second, "#/workshop");
  assert.equal(await figure(second, "You win"), "50.0%");

  await write(first, coin(3));
  await write(second, coin(4));
  await sees(second, "Both versions are kept");
  await Promise.all([reload(first), reload(second)]);
  assert.deepEqual([await figure(first, "You win"), await figure(second, "You win")], ["75.0%", "80.0%"]);

  const listed = await projects(second);
  await write(first, coin(9));
  await press(second, "Delete", "Delete for good");
  await sees(second, "edited in another tab since this list was made");
  assert.equal(await listed.count(), 2);
  await press(second, "Delete", "Delete for good");
  await listed.nth(1).waitFor({ state: "detached" });
});

test("edits that full storage refuses are told of, can be downloaded, and are stored once there is room", async (t) => {
  const page = await visit(t, "#/workshop");
  await write(page, coin(1));
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    globalThis.makeRoom = () => Object.assign(IDBObjectStore.prototype, { put });
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await rewrite(page, "Rule file", coin(3));
  await sees(page, "storage is full");
  const rescued = await downloaded(page, "Download the sources");
  await follow(page, "Learn");
  await follow(page, "Workshop");
  assert.equal(await figure(page, "You win"), "75.0%");

  await page.evaluate(() => void makeRoom());
  await write(page, coin(4));
  assert.equal(await page.getByText("storage is full").count(), 0);
  await press(page, "Projects");
  await page.getByLabel("Open sources").setInputFiles(rescued);
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await settled(page);
  assert.equal(await figure(page, "You win"), "75.0%");
  assert.equal(await (await projects(page)).count(), 2);
  await giveFile(page, "Open sources", "notes.zip", "not a zip");
  await sees(page, "It is not a zip file");
});

test("the workshop works where storage is blocked, and says so", async (t) => {
  const page = await newVisitor(t);
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  await goTo(page, "#/workshop");
  await rewrite(page, "Rule file", coin(3));
  await sees(page, "This browser blocks storage");
  await settled(page);
  assert.equal(await figure(page, "You win"), "75.0%");
});

test("a link opens beside the reader's own project, and a cut one is refused", async (t) => {
  const author = await visit(t, "#/workshop");
  await write(author, coin(3));
  await follow(author, "Cast");
  await cell(author, "skill", 3).fill("7");
  await press(author, "Share");
  const ofRules = await author.getByLabel("A link to the rules", { exact: true }).inputValue();
  const ofAll = await author.getByLabel("A link to the rules, cast and story").inputValue();

  const reader = await visit(t, "#/workshop");
  await write(reader, coin(9));
  await goTo(reader, ofAll);
  await sees(reader, "You give yourself 30 chances in 100.");
  await goTo(reader, ofRules);
  await reload(reader);
  assert.equal(await figure(reader, "You win"), "75.0%");
  await retype(reader, "Rule file", "skill = 3", "skill = 4");
  await saved(reader);
  await reload(reader);
  assert.equal(await figure(reader, "You win"), "80.0%");
  assert.equal(await (await projects(reader)).count(), 2);
  await press(reader, "Open");
  await reader.getByRole("dialog").waitFor({ state: "detached" });
  await settled(reader);
  assert.equal(await figure(reader, "You win"), "90.0%");

  await goTo(reader, ofRules.slice(0, -40));
  await sees(reader, "cut short");
});

test("the script for Twine has the project's rules and cast in it", async (t) => {
  const page = await visit(t, "#/workshop");
  await write(page, coin(3));
  await press(page, "Share");
  const script = readFileSync(await downloaded(page, "Download it"), "utf8");
  const { rules, roster } = JSON.parse(/^window.lanistaSetting = (.*);$/m.exec(script)[1]);
  assert.equal(rules.trim(), coin(3).trim());
  assert.match(roster, /^name,hp,skill,habit\nWren,1,3,\nBandit,1,1,\n/);
});

test("no editor or compiler is fetched before a first move", async (t) => {
  site.served.clear();
  const page = await visit(t, "");
  await page.getByRole("button", { name: /^STAB/ }).click();
  await button(page, "Review").waitFor();
  const scripts = [...site.served].filter(([name]) => name.endsWith(".js")).map(([, body]) => String(body));
  assert.ok(scripts.length > 0);
  assert.doesNotMatch(scripts.join(), /cm-content|ResolveInkFilename/);
});

test("a project and a link of version 1 open whole, and one from a later release is left alone", async (t) => {
  const { record, link } = JSON.parse(fixture("workshop-v1.json"));
  const page = await visit(t, "#/workshop");
  await store(page, "old", record);
  await store(page, "later", { version: 99, updated: Date.now() });
  await reload(page);
  assert.ok("look.css" in unzipSync(readFileSync(await downloaded(page, "Download sources"))));
  for (const open of [() => reload(page), () => goTo(page, link)]) {
    await open();
    await follow(page, "Story");
    await sees(page, "Ann has 75 chances. Here is the second file.");
    await follow(page, "Cast");
    assert.equal(await cell(page, "target", 3).inputValue(), "80%");
  }
  const later = (await projects(page)).filter({ hasText: "cannot read" });
  assert.deepEqual([await later.count(), await button(later, "Open").count()], [1, 0]);
});

async function ifidOf(page) {
  const sources = unzipSync(readFileSync(await downloaded(page, "Download sources")));
  return /^# ifid: (.+)$/m.exec(Buffer.from(sources["story.ink"]).toString())[1];
}

test("a project of version 1 gets one ifid, before and after its first edit", async (t) => {
  const page = await visit(t, "#/workshop");
  await store(page, "old", JSON.parse(fixture("workshop-v1.json")).record);
  await reload(page);
  const ifid = await ifidOf(page);
  await reload(page);
  await write(page, coin(4));
  await reload(page);
  assert.equal(await ifidOf(page), ifid);
});

test("a project of version 2 opens with its ifid and its history", async (t) => {
  const { record } = JSON.parse(fixture("workshop-v2.json"));
  const page = await visit(t, "#/workshop/story");
  await store(page, "old", record);
  await reload(page);
  assert.equal(await ifidOf(page), record.ifid);
  await press(page, "Redo");
  await sees(page, "// To come.");
  await press(page, "Undo", "Undo", "Undo", "Undo");
  await follow(page, "Story");
  await press(page, "Play");
  await sees(page, "Ann has 10 chances. Here is the other file.");
});

test("sources of version 1 open whole, and those of a later release are refused", async (t) => {
  const zip = readFileSync(new URL("fixtures/sources-v1.zip", import.meta.url));
  const labelled = (label) => zipSync({ ...unzipSync(zip), "workshop.json": strToU8(label) });
  const page = await visit(t, "#/workshop/story");
  await press(page, "Projects");
  await giveFile(page, "Open sources", "later.zip", labelled('{"version":2}'));
  await sees(page, "from a later release");
  await giveFile(page, "Open sources", "cut.zip", labelled('{"vers'));
  await sees(page, "workshop.json is damaged");
  await giveFile(page, "Open sources", "old.zip", zip);
  await sees(page, "Ann has 75 chances. Here is the second file.");
  assert.equal(await pictureWidth(page), 37);
  await follow(page, "Cast");
  assert.equal(await cell(page, "target", 3).inputValue(), "80%");
});

test("an author's own folder opens, with a cast as a spreadsheet saves it", async (t) => {
  const files = {
    "Tale.ink": 'INCLUDE lanista.ink\r\nZoë has {odds_of("Zoë", "Rat", "best")} chances.\r\n',
    "rules.toml": COIN,
    "cast.csv": "My monsters;;\r\nName;HP;SKI\r\nZoë;1;3\r\nRat;1;1\r\n",
  };
  const zip = zipSync(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text, "latin1")])),
  );
  const page = await visit(t, "#/workshop/story");
  await press(page, "Projects");
  await giveFile(page, "Open sources", "tale.zip", zip);
  await sees(page, "Skipped, above the headings");
  await sees(page, "Zoë has 75 chances.");
});
