// The package's command, in an author's folder.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { twineScript } from "lanista/twine";
import { sheets } from "lanista/workbook";
import { commandLine, repository, scratchFolder } from "./browser.js";
import { picture } from "./media.js";

const fixture = (name) => repository(`crates/cli/tests/fixtures/${name}`);

function desk(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const run = (line) =>
    spawnSync(process.execPath, [repository("npm/dist/bin/lanista.js"), ...line.split(" ")], {
      cwd: folder,
      encoding: "utf8",
    });
  return { folder, run, read: (name) => readFileSync(join(folder, name), "utf8") };
}

const PROJECT = {
  "game/story.ink": "INCLUDE lanista.ink\nINCLUDE acts/one.ink\n-> one",
  "game/acts/one.ink":
    '=== one ===\nA rat. # IMAGE: art/rat.png\n-> fight("Ann", "Rat") ->\nIt is a {last_outcome()}.\n-> END',
  "game/rules.toml": readFileSync(fixture("stories/potions.toml")),
  "game/cast.csv": "name,hp,power,potions,sting,habit\nAnn,10,2,1,1,\nRat,2,3,0,1,hit\n",
  "game/art/rat.png": picture(3, 3),
  "game/holiday.png": picture(5, 7),
};

test("it publishes a folder with only the pictures that the story uses, or compiles it for the terminal", () => {
  const { folder, run, read } = desk(PROJECT);
  const { status, stdout, stderr } = run("publish game/story.ink");
  assert.deepEqual([status, stdout], [0, ""], stderr);
  assert.match(
    stderr,
    /^Wrote game.story.html \(\d+ kB\), with art\/rat.png inside.\nThe story does not use holiday.png, so it is left out.\n$/,
  );
  const carries = (name) => read("game/story.html").includes(PROJECT[name].toString("base64"));
  assert.deepEqual(["game/art/rat.png", "game/holiday.png"].map(carries), [true, false]);
  assert.equal(run("publish game --out game/story.ink.json").status, 0);
  assert.match(commandLine(["story", join(folder, "game")], ["hit"]), /\[Picture: art\/rat.png\].*It is a win/s);
});

test("it tells every fault with its file and line, and leaves the last good file alone", () => {
  const act = PROJECT["game/acts/one.ink"].replace("rat.png", "rta.png").replace('"Rat"', '"Rat\u001b"');
  const { run, read } = desk({ ...PROJECT, "game/acts/one.ink": act, "old.html": "Good." });
  const { status, stdout, stderr } = run("publish game/story.ink --out old.html");
  assert.deepEqual([status, stdout, read("old.html")], [1, "", "Good."]);
  assert.match(
    stderr,
    /^game.acts.one.ink:2: error: .*\n {2}help: did you mean `art\/rat.png`\?\ngame.acts.one.ink:3: error: /,
  );
  assert.ok(!stderr.includes("\u001b"));
});

test("a wrong call is told apart from a failure, and no source is overwritten", () => {
  const { folder, run, read } = desk({ ...PROJECT, "bad.toml": "version = 2\nlief = 1" });
  for (const [line, status, cause] of [
    ["play game", 2, /no command `play`/],
    ["publish game --output x", 2, /--output/],
    ["publish game --out game/cast.csv", 2, /never overwritten/],
    ["publish lost.ink", 1, /lost.ink: there is no such file/],
    ["publish game --out lost/x.html", 1, /x.html: there is no such file or folder/],
    ["check game --rules bad.toml", 1, /^bad.toml:2: error: /],
    ["check game", 0, /no errors/],
  ]) {
    const result = run(line);
    assert.equal(result.status, status, line);
    assert.match(result.stderr, cause);
  }
  assert.equal(read("game/cast.csv"), PROJECT["game/cast.csv"]);
  assert.ok(!existsSync(join(folder, "game/story.html")));
});

test("the cast may be a workbook", () => {
  const { folder, run } = desk({ "a.ink": '# roster: cast.xlsx\nINCLUDE lanista.ink\n~ heal("Nobody", 1)' });
  copyFileSync(fixture("workbooks/cast.xlsx"), join(folder, "cast.xlsx"));
  assert.match(run("check a.ink").stderr, /a.ink:3: error: .*`Nobody`\n {2}help: use one of Витязь/);
});

test("an output replaces only an earlier output of its own kind, unless it is forced", () => {
  const others = {
    "index.html": "<!doctype html><p>My site",
    "save.json": '{"format":"lanista-story"}',
    notes: "Mine",
  };
  const { run, read } = desk({ ...PROJECT, ...others });
  for (const [name, content] of Object.entries(others)) {
    const { status, stderr } = run(`publish game --out ${name}`);
    assert.deepEqual([status, read(name)], [1, content]);
    assert.match(stderr, /is there already, and is not a (published|compiled) story\. .* --force/);
  }
  for (const name of ["index.html", "save.json"]) {
    assert.equal(run(`publish game --out ${name} --force`).status, 0);
    assert.equal(run(`publish game --out ${name} --title Again`).status, 0);
  }
  assert.match(read("index.html"), /<title>Again/);
  assert.equal(run("publish game --out game/art/rat.png --force").status, 2);
});

test("a wrong file is told for what it is", () => {
  const { folder, run } = desk({
    ...PROJECT,
    "game/art/fake.png": "Not a picture",
    "fake.ink": "# IMAGE: game/art/fake.png",
  });
  copyFileSync(fixture("workbooks/cast.xlsx"), join(folder, "book.xlsx"));
  for (const [line, cause] of [
    ["check book.xlsx", "book.xlsx cannot be used: it is a spreadsheet, not an ink story"],
    ["check game/rules.toml", "it is a rule file, not an ink story"],
    ["check game --rules book.xlsx", "book.xlsx cannot be used: it is a spreadsheet, not a rule file"],
    ["check game --rules game/holiday.png", "it is a picture, not a rule file"],
    ["check game --roster game/rules.toml", "it is a rule file, not a roster"],
    ["check fake.ink", "fake.ink:1: error: `game/art/fake.png` is not a picture"],
  ]) {
    const { status, stderr } = run(line);
    assert.equal(status, 1, line);
    assert.ok(stderr.includes(cause), stderr);
  }
});

test("the manual's commands run in a clone, and none asks a registry for a package of our name", () => {
  const page = (name) => readFileSync(repository(name), "utf8");
  const [, story] = /```ink\n(.*?)```/s.exec(page("docs/stories.md"));
  const { folder } = desk({ "bridge.ink": story, "story.ink": story });
  symlinkSync(repository("npm"), join(folder, "npm"));
  const commands = `${page("docs/stories.md")}${page("docs/publishing.md")}`.match(/(?<=^node ).*/gm);
  assert.ok(commands.length > 3);
  for (const command of commands) {
    const { status, stderr } = spawnSync(process.execPath, command.split(" "), { cwd: folder, encoding: "utf8" });
    assert.equal(status, 0, `${command}: ${stderr}`);
  }
  const pages = readdirSync(repository("docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []));
  for (const name of ["README.md", "npm/README.md", ...pages]) {
    assert.doesNotMatch(
      page(name),
      /\b(npx|(npm|cargo|pip) (i|install|exec|add))( -\S+)* lanista\b(?!.*--(path|git))/,
      name,
    );
  }
});

test("only what the game uses is published, by the command and in the Twine script", async () => {
  const rules = `# PRIVATE-COMMENT\n${readFileSync(repository("crates/lanista/rules/d20.toml"))}`;
  const book = readFileSync(repository("npm/test/fixtures/hidden.xlsx"));
  const story = '# roster: cast.xlsx\nINCLUDE lanista.ink\n-> fight("Hero", "Orc") ->\n-> END';
  const { run, read } = desk({ "story.ink": story, "rules.toml": rules, "cast.xlsx": book });
  const { status, stderr } = run("publish story.ink");
  assert.equal(status, 0, stderr);
  assert.match(stderr, /hidden/);
  const [{ csv }] = await sheets(book, { attributes: ["hp", "armour", "attack", "damage", "potions"] });
  for (const published of [read("story.html"), await twineScript({ rules, roster: csv })]) {
    const found = ["Orc,15,13", "PRIVATE-COMMENT", "PRIVATE-NOTE", "HIDDEN-ROW"].map((text) =>
      published.includes(text),
    );
    assert.deepEqual(found, [true, false, false, false]);
  }
});
