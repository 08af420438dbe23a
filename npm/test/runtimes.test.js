// The terminal runs ink with bladeink, and the browser with inkjs. A story must not be able to tell which.
import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Compiler } from "inkjs/full";
import { init } from "lanista";
import { Reading } from "../dist/story/reading.js";
import { commandLine, repository, scratchFolder } from "./browser.js";
import { storyAtRandom } from "./stories-at-random.js";

await init();
// Each run of the command line has a scratch folder to clear away at the end.
process.setMaxListeners(0);
const folder = scratchFolder();
const [storyFile, saveFile] = ["story.json", "save.json"].map((name) => join(folder, name));
const compiled = (source) => new Compiler(source, { errorHandler: () => {} }).Compile().ToJson();

/** Plays as far as the next choice in one runtime, from a save or from the start, and gives the save. */
const RUNTIMES = {
  browser(ink, save, choices) {
    const reading = save ? Reading.resume(save) : Reading.begin({ ink });
    try {
      for (const choice of choices) reading.choose(choice);
      if (reading.fault) throw reading.fault;
      return reading.save();
    } finally {
      reading.close();
    }
  },
  terminal(ink, save, choices) {
    writeFileSync(storyFile, ink);
    if (save) writeFileSync(saveFile, save);
    else rmSync(saveFile, { force: true });
    const typed = choices.map((choice) => choice + 1);
    commandLine(["story", storyFile, "--save", saveFile, "--seed", "1"], typed);
    return readFileSync(saveFile, "utf8");
  },
};

/** The text and the choices at which a save stands. */
function sight(save) {
  const reading = Reading.resume(save);
  reading.close();
  return { page: reading.page, choices: reading.choices };
}

/** What the story says after one choice: with no stop before it, and from the saves of either runtime. */
function assertSays(ink, expected) {
  for (const [name, play] of Object.entries(RUNTIMES)) {
    assert.equal(sight(play(ink, undefined, [0])).page.join("\n"), expected, name);
    for (const [saver, begin] of Object.entries(RUNTIMES)) {
      const resumed = play(ink, begin(ink, undefined, []), [0]);
      assert.equal(sight(resumed).page.join("\n"), expected, `${name}, from a save of the ${saver}`);
    }
  }
}

const story = (before, after, functions = "") => compiled(`${before}\n* [Go]\n- ${after}\n-> END\n${functions}`);

test("whole numbers divide towards zero, and wrap round at 32 bits", () => {
  const sums = "{n / 2} {n % 2} {7 / n} {big + 1} {-big - 2} {big * big} {INT(n * 0.5)}";
  assertSays(story("VAR n = -3\nVAR big = 2147483647", sums), "-1 -1 -2 -2147483648 2147483647 1 -1");
});

test("a fraction has single precision, and stays a fraction when it comes out whole", () => {
  const before = "VAR three = 1.5\n~ three = three * 2\n~ temp less = FLOOR(-2.5)";
  const sums = "{three / 2} {less / 2} {POW(3, 2) / 2} {0.1 + 0.2 == 0.3} {1.05 / 7} {1 / (three - 3) > 9}";
  assertSays(story(before, sums), "1.5 -1.5 4.5 true 0.14999999 true");
  // As inklecate writes them; inkjs's compiler drops the point.
  assertSays(story("VAR n = -71", "{n / 2} {72 / 16}").replace("-71", "-7.0").replace("72", "72.0"), "-3.5 4.5");
});

test("an emptied list knows what it could hold", () => {
  const before = `LIST Kit = (sword), shield
    VAR bag = ()
    ~ temp held = Kit
    ~ bag += shield
    ~ bag -= shield
    ~ drop(held)
    ~ temp none = Kit - sword
    ~ Kit -= sword`;
  const after = "{LIST_INVERT(Kit)}; {LIST_ALL(bag)}; {LIST_INVERT(held)}; {LIST_ALL(none)}";
  const drop = "=== function drop(ref items) ===\n~ items = ()";
  assertSays(story(before, after, drop), Array(4).fill("sword, shield").join("; "));
});

test("an empty list takes origins from what is put in it, and not from where it is copied to", () => {
  const before = `LIST Kit = (sword), shield
    VAR bag = ()
    ~ temp twin = bag
    ~ temp lent = ()
    ~ borrow(lent)
    ~ Kit = bag`;
  const borrow = "=== function borrow(ref items) ===\n~ items += shield\n~ items -= shield";
  assertSays(story(before, "{LIST_ALL(lent)}; {LIST_ALL(bag)}; {LIST_ALL(twin)}.", borrow), "sword, shield; ; .");
});

test("a variable whose declaration was passed over is 0", () => {
  const raise = "=== function raise(ref number) ===\n~ number++\n~ return number";
  assertSays(
    story("{false:\n~ temp tip = 2\n}", "You leave {tip} coins, then {raise(tip)}.", raise),
    "You leave 0 coins, then 1.",
  );
});

test("glue and functions make the same lines", () => {
  const functions = `=== function first() ===
    Zoé
    === function both() ===
    {who == "Zoé":
      {first()} {first()}
    }
    === function gap() ===
    ~ return " "`;
  const after = "Good day, {who}\n<>, and welcome.\nTo {both()}\n<>{gap()}too.";
  assertSays(story('VAR who = "Zoé"', after, functions), "Good day, Zoé, and welcome.\nTo Zoé Zoé too.");
});

test("the end of a story takes away the choices of its threads", () => {
  const ink = compiled("<- aside\nBye.\n-> END\n=== aside ===\n* Wait\n-> END");
  for (const play of Object.values(RUNTIMES)) assert.deepEqual(sight(play(ink, undefined, [])).choices, []);
});

test("what ink cannot do is a fault in both, with its cause", () => {
  const endless = /without (end|reaching a choice or an end,) near `k`/;
  for (const [source, cause] of [
    ["VAR n = 0\n{1 / n}", /divides a whole number by zero/],
    ["VAR n = 0\n{1 % n}", /divides a whole number by zero/],
    ["VAR n = 2147483647\n{(n + 1) / -1}", /divides -2147483648 by -1/],
    ["~ temp x = 1\n-> k(x)\n=== k(ref x) ===\n{x}\n-> END", /stands for itself/],
    ["~ temp x = 1\n~ temp y = 2\n-> k(y, x)\n=== k(ref x, ref y) ===\n~ y = 3\n-> END", /stands for itself/],
    ["{k()}\n=== function k() ===\n~ return k()", endless],
    ["-> k ->\n=== k ===\n-> k ->\n->->", endless],
    ["-> k\n=== k ===\n<- k\n-> DONE", endless],
    ["-> k ->\n=== k ===\n<- j\n-> k ->\n->->\n=== j ===\n+ [A] -> END", /without (end|reaching)/],
    ['VAR s = "ab"\n-> k\n=== k ===\n~ s = s + s\n-> k', endless],
    ['VAR s = "ab"\n-> k\n=== k ===\n~ s = "{s}{s}"\n-> k', endless],
    ["-> k\n=== k ===\nAnd <>\n-> k", endless],
  ]) {
    for (const play of Object.values(RUNTIMES))
      assert.throws(() => play(compiled(source), undefined, []), cause, source);
  }
});

test("a save of the terminal's first release gets back the origins of an emptied list", () => {
  const save = readFileSync(repository("crates/cli/tests/fixtures/stories/save-v1-emptied-list.json"), "utf8");
  for (const play of Object.values(RUNTIMES)) {
    assert.deepEqual(sight(play(JSON.parse(save).source, save, [0])).page, ["For sale: sword, shield."]);
  }
});

test("stories written at random read the same in both, and across each other's saves", () => {
  const [first = 0, last = 24] = (process.env.STORIES ?? "").split("-").filter(Boolean).map(Number);
  for (let seed = first; seed <= last; seed++) {
    const ink = compiled(storyAtRandom(seed));
    const unbroken = Reading.begin({ ink });
    const choices = [];
    let relayed;
    for (let turn = 0; ; turn++) {
      assert.ifError(unbroken.fault);
      const expected = { page: unbroken.page, choices: unbroken.choices };
      relayed = Object.values(RUNTIMES)[(seed + turn) % 2](ink, relayed, choices.slice(-1));
      assert.deepEqual(sight(relayed), expected, `story ${seed}, choices ${choices}, with saves`);
      if (turn === 12 || expected.choices.length === 0) {
        assert.deepEqual(
          sight(RUNTIMES.terminal(ink, undefined, choices)),
          expected,
          `story ${seed}, choices ${choices}`,
        );
        break;
      }
      choices.push((seed + turn * turn) % expected.choices.length);
      unbroken.choose(choices.at(-1));
    }
    unbroken.close();
  }
});
