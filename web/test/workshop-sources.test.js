import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { COIN, cell, column, editor, faults, MAP, pictureWidth, retype, rewrite, saved } from "./author.js";
import { downloaded, folder, follow, giveFile, lanista, press, reload, sees, settled, visit } from "./visitor.js";

const sourcesOf = async (page) => unzipSync(readFileSync(await downloaded(page, "Download sources")));

async function open(page, zip) {
  await press(page, "Projects");
  await giveFile(page, "Open sources", "tale.zip", zip);
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await settled(page);
}

test("sources come back as the same project, and their cast is safe in a spreadsheet", async (t) => {
  const page = await visit(t, "#/workshop/story");
  const story = await editor(page, "story.ink").innerText();
  await follow(page, "Cast");
  await press(page, "Add a character");
  await page.keyboard.type("=1+1\nZoë");
  await cell(page, "might", 6).fill("5");
  const sources = await sourcesOf(page);
  const csv = Buffer.from(sources["cast.csv"]).toString();
  assert.match(csv, /^\ufeffname,health,might,habit,target\r?\n.*\n'=1\+1,.*\nZoë,,5,,/s);
  for (const name of ["cast.csv", "rules.toml"]) writeFileSync(`${folder}/${name}`, sources[name]);
  const table = JSON.parse(lanista(["balance", `${folder}/cast.csv`, "--rules", `${folder}/rules.toml`, "--json"]));
  const names = ["Wren", "Bandit", "Warlord", "=1+1", "Zoë"];
  assert.deepEqual(
    table.characters.map(({ name }) => name),
    names,
  );

  await open(page, zipSync(sources));
  assert.deepEqual(await column(page, "name"), names);
  assert.deepEqual(await column(page, "health"), ["", "", "", "", ""]);
  assert.deepEqual(await column(page, "might"), ["", "", "", "", "5"]);
  await follow(page, "Story");
  assert.equal(await editor(page, "story.ink").innerText(), story);
  assert.deepEqual(await sourcesOf(page), sources);
});

test("each project has an ifid of its own, which outlasts a reload and a rewrite, and is in its game", async (t) => {
  const page = await visit(t, "#/workshop/story");
  const ifid = async () => /^# ifid: (.+)$/m.exec(strFromU8((await sourcesOf(page))["story.ink"]))[1];
  const first = await ifid();
  assert.match(first, /^[\dA-F]{8}(-[\dA-F]{4}){3}-[\dA-F]{12}$/);
  await saved(page);
  await reload(page);
  await rewrite(page, "story.ink", "# title: Another\nHello.\n");
  assert.equal(await ifid(), first);
  assert.ok(readFileSync(await downloaded(page, "Download game"), "utf8").includes(`ifid: ${first}`));

  await press(page, "Projects", "Start a new project", "starter");
  assert.notEqual(await ifid(), first);
  await retype(page, "story.ink", "INCLUDE", "# ifid: my-own\nINCLUDE");
  assert.equal(await ifid(), "my-own");
});

/** A zip whose names are these bytes, with no mark that they are UTF-8. */
function unmarked(files) {
  const entries = files.map(([name, content], index) => [name, String(index).padEnd(name.length, "_"), content]);
  const zip = Buffer.from(zipSync(Object.fromEntries(entries.map(([, key, text]) => [key, strToU8(text)]))));
  for (const [name, key] of entries) {
    for (let at = zip.indexOf(key); at >= 0; at = zip.indexOf(key, at + 1)) name.copy(zip, at);
  }
  return zip;
}

for (const [system, nameOf] of [
  ["a Mac", (name) => Buffer.from(`Märchen/${name}`.normalize("NFD"))],
  ["Windows", (name) => Buffer.from(`tale/${name}`.replaceAll("/", "\\").replace("é", "\x82"), "latin1")],
]) {
  test(`a zip that was made on ${system} opens whole`, async (t) => {
    const page = await visit(t, "#/workshop/story");
    const files = [
      ["story.ink", "INCLUDE parts/café.ink\nA map. # IMAGE: art/carré.svg\n-> inn\n"],
      ["parts/café.ink", "=== inn ===\nThe inn.\n-> END\n"],
      ["art/carré.svg", MAP],
    ];
    await open(page, unmarked(files.map(([name, text]) => [nameOf(name), text])));
    await sees(page.locator("lanista-story"), "The inn.");
    assert.equal(await pictureWidth(page), 37);
  });
}

test("a zip whose cast is a workbook opens, with or without a tag that names it", async (t) => {
  const page = await visit(t, "#/workshop/cast");
  const book = readFileSync(new URL("fixtures/hundred.xlsx", import.meta.url));
  for (const tag of ["", "# roster: cast.xlsx\n"]) {
    await open(page, zipSync({ "story.ink": strToU8(`# rules: d20\n${tag}Hello.\n`), "cast.xlsx": book }));
    assert.ok((await column(page, "target")).includes("100%"));
  }
});

test("a tag that names other rules than the project's is reported at its line, and can be followed", async (t) => {
  const page = await visit(t, "#/workshop/story");
  await retype(page, "story.ink", "INCLUDE", "# rules: d20\nINCLUDE");
  await sees(faults(page), /Line 2.*not d20/s);
  await press(page, "Use d20");
  await sees(faults(page), "No faults.");
  await follow(page, "Cast");
  assert.equal(await cell(page, "potions", 2).count(), 1);
});

test("a picture is put where the story will come to it", async (t) => {
  const page = await visit(t, "#/workshop/story");
  await giveFile(page, "Add a picture", "map.svg", MAP);
  await press(page, "Put in the story: map.svg");
  assert.equal(await pictureWidth(page), 37);

  await rewrite(page, "story.ink", "-> road\n=== road ===\nThe road.\n-> END\n");
  await press(page, "Files", "Put in the story: map.svg");
  assert.match(await editor(page, "story.ink").innerText(), /The road\.\s+# IMAGE: map\.svg\s+-> END/);
  assert.equal(await pictureWidth(page), 37);
});

test("a division by zero, and rules that cannot be meant, are marked at their place", async (t) => {
  const page = await visit(t, "#/workshop");
  await rewrite(page, "Rule file", COIN.replaceAll("skill = 1", "skill = 0"));
  await sees(faults(page), /Line 13.*(zero|by 0)/s);
  assert.ok((await page.locator(".cm-lintRange-error").count()) > 0);

  await rewrite(page, "Rule file", COIN.replace("else: my.hp = 0", "elif chance(50): my.hp = 0"));
  await sees(faults(page).locator(".warning"), "Line 14");
  assert.match((await page.locator(".cm-lintRange-warning").allInnerTexts()).join(""), /50/);
});
