import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { compileStory } from "lanista/compile";
import { INK_CALLS, INK_TAGS } from "lanista/internal/ink-calls";
import { repository } from "./browser.js";
import { picture, sound } from "./media.js";

const roster = "name,hp,armour,attack,damage,potions,habit\nHero,20,16,5,d8+3,1,\nWolf,9,12,3,d6,0,brute\n";
const files = (...paths) =>
  Object.fromEntries(paths.map((path) => [path, path.endsWith(".mp3") ? sound(1) : picture(1, 1)]));
const assets = files("wolf.png", "art/day-1.png", "art/day-2.png", "howl.mp3", "holiday.jpg");

/** `ink` starts on line 3, in a branch that the first page does not reach. */
function compiled(ink, more = {}) {
  const story = `INCLUDE lanista.ink\n* [On]\n${ink}\n-> END`;
  return compileStory({
    main: "story.ink",
    rules: "d20",
    roster,
    assets,
    ...more,
    files: { "story.ink": story, ...more.files },
  });
}

const said = ({ file, line, severity, message, suggestion }) =>
  `${file}:${line} ${severity}: ${message}; ${suggestion}`;

async function assertFault(ink, pattern, more) {
  const { story, faults } = await compiled(ink, more);
  assert.equal(faults.length, 1, `${ink}\n${faults.map(said).join("\n")}`);
  assert.match(said(faults[0]), pattern);
  assert.equal(story === undefined, faults[0].severity === "error");
}

test("Circus Maximus compiles with no fault, to the story that the program carries", async () => {
  const read = (name) => readFileSync(repository(`crates/cli/story/${name}`));
  const names = readdirSync(repository("crates/cli/story")).filter((name) => /(?<!lanista)\.ink$/.test(name));
  const sources = { main: "circus.ink", files: new Map(names.map((name) => [name, read(name)])) };
  const { story, faults } = await compileStory({ ...sources, rules: read("circus.toml"), roster: read("circus.csv") });
  assert.deepEqual(faults, []);
  assert.equal(story, read("circus.ink.json").toString().trim());
});

test("a slip in a branch that is not played is found, with its line and the word that was meant", async () => {
  for (const [ink, meant] of [
    ['-> fight("Hero", "Wlof") ->', "Wolf"],
    ['~ set_habit("Wolf", "carefull")', "careful"],
    ['{attribute_of("Hero", "potion")}', "potions"],
    ['~ change_attribute("Hero", "armor", 1)', "armour"],
    ['{last_count("Hero", "strik")}', "strike"],
    ['{odds_of("Hero", "Wolf", "lung")}', "lunge"],
    ['{last_outcome() == "escpae": Away.}', "escape"],
    ['{best_opening("Hero", "Wolf") != "Strike": Odd.}', "strike"],
    ["A wolf. # CLASS: a # IMAGE: wolf.jpg", "wolf.png"],
    ["# AUDIOLOOP: hwol.mp3", "howl.mp3"],
    ["# IMAGE: {true: wolf.png|wolff.png}", "wolf.png"],
    ['See <img alt="It" src="wof.png">.', "wolf.png"],
    ["# PORTRAIT: Wolfe = wolf.png", "Wolf"],
    ["-> DNOE", "DONE"],
  ]) {
    await assertFault(`Text.\n${ink}`, new RegExp(`^story.ink:4 error: .*; did you mean \`${meant}\`\\?$`));
  }
});

test("a name is followed through constants, lists, variables and parameters, to where it is written", async () => {
  const bout = '\n-> END\n=== bout(foe) ===\n-> fight("Hero", foe) ->';
  await assertFault(`-> bout("Wolf") ->\n-> bout("Wolv") ->${bout}`, /:4 error: .*`Wolv`/);
  await assertFault('CONST FOE = "Bear"\n~ heal(FOE, 1)', /:3 error: .*`Bear`; use one of Hero, Wolf/);
  await assertFault("LIST beasts = Wolf, Bear\n~ heal(Wolf, 1)\n~ heal(beasts.Bear, 1)", /:5 error: .*`Bear`/);
  await assertFault('VAR foe = ""\n~ foe = "Woolf"\n~ heal(foe, 1)', /:4 error: .*`Woolf`/);
  await assertFault('VAR foe = "nobody"\n~ foe = "Wolf"\n~ heal(foe, 1)', /:3 warning: .*`nobody`/);
  await assertFault('{last_outcome():\n- "win": A.\n- "los": B.\n}', /:5 error: `last_outcome` never gives `los`/);
});

test("what may be right is let through", async () => {
  for (const ink of [
    '-> meet ->\n~ heal("bear", 1)\n-> END\n=== meet ===\n~ add_character("Bear", "9/9/9/d4/0", "")\n->->',
    'VAR n = 1\n~ add_character("Guard {n}", "9/9/9/d4/0", "")\n~ heal("Guard 1", 1)',
    "# IMAGE: ./Art\\\\Day-1.PNG\n# mood: grim\n# BACKGROUND:",
    "# LINK: https:\\/\\/example.org",
  ]) {
    assert.deepEqual((await compiled(ink)).faults, [], ink);
  }
  const putTogether = { "story.ink": "# title: A\nVAR n = 1\n# IMAGE: art/day-{n}.png\nDawn." };
  assert.deepEqual((await compiled("", { files: putTogether })).faults, []);
  const own = { "story.ink": '-> fight("x")\n=== fight(a) ===\n{a}\n-> END' };
  assert.deepEqual((await compileStory({ main: "story.ink", files: own })).faults, []);
});

test("other faults name their file, their line and their cure", async () => {
  const included = { files: { "acts/one.ink": '\n=== one ===\n~ heal("Her", 1)\n-> END' } };
  await assertFault("INCLUDE acts/one.ink", /^acts\/one.ink:3 error: .*`Hero`/, included);
  await assertFault("INCLUDE acts/on.ink", /^story.ink:3 error: there is no file.*`acts\/one.ink`/, included);
  await assertFault('~ add_character("Bear", "1/2", "")', /:3 error: .*hp=20,armour=16,attack=5/);
  await assertFault('{strength_of("Hero")}', /:3 error: .*no attribute named `strength`/);
  await assertFault("{roll_recovery()}", /:3 error: .*apply_recovery/);
  await assertFault("# LINK: https://example.org", /:3 error: .*comment/);
  await assertFault("# LINK: javascript:alert(1)", /:3 error: .*not a web address/);
  await assertFault("# IMAGE wolf.png", /:3 warning: .*colon/);
  await assertFault("# RESTRAT", /:3 warning: .*`restart`/);
  await assertFault('~ add_character("Bear", "9 of 8/9/9/d4/0", "")', /:3 error: hp cannot be `9 of 8`/);
  await assertFault('~ heal("Zoe\u0308", 1)', /:3 error: .*accents/, { roster: roster.replace("Hero", "Zo\u00eb") });
  await assertFault("", /:1 error: the story is empty/, { files: { "story.ink": " \n" } });
  assert.match(said((await compiled('~ heal("Hero",\u00a01)')).faults[0]), /no-break space/);
  assert.match(said((await compiled("~ heal(“Hero”, 1)")).faults[0]), /straight quotes/);
  await assertFault("# author: Me", /:3 warning: .*above any INCLUDE/);
  await assertFault("TODO: more", /:3 warning: TODO: more/);
  await assertFault("", /^rules.toml:2 error: .*`attributes`/, { rules: 'version = 2\natributes = ["hp"]\n' });
  await assertFault("", /^cast.csv:\d error: .*`brute`/, { roster: roster.replace("brute", "brut") });
  const slip = 'version = 2\nattributes = ["hp"]\nlife = "hp"\n[moves.hit]\ndoes = "their.hp =- 3"\n';
  await assertFault("", /^rules.toml:5 warning: /, { rules: slip, roster: undefined });
  const whole = (ink) => ({ files: { "story.ink": ink } });
  await assertFault("", /:2 error: .*write INCLUDE lanista.ink/, whole('Go.\n-> fight("Hero", "Wolf") ->'));
  await assertFault("", /:1 error: .*`RESTART` before any choice/, whole("Go. # RESTART"));
  await assertFault("", /:1 error: .*without reaching a choice/, whole("- (again) Go.\n-> again"));
  await assertFault("", /:2 error: .*`mine.csv`/, {
    ...whole("# title: A\n# roster: mine.csv\nGo."),
    roster: undefined,
  });
  await assertFault("", /^lost.ink:1 error: there is no file/, { main: "lost.ink" });
  const clash = await compiled("VAR heal = 1");
  assert.deepEqual(new Set(clash.faults.map(({ file, line }) => `${file}:${line}`)), new Set(["story.ink:3"]));
});

test("it lists the files that a story may use, and no others", async () => {
  const used = async (ink) => (await compiled(`VAR day = 1\nVAR face = "wolf.png"\n${ink}`)).used;
  assert.deepEqual(await used("# IMAGE: art/day-{day}.png\n# AUDIO: howl.mp3"), [
    "art/day-1.png",
    "art/day-2.png",
    "howl.mp3",
  ]);
  assert.deepEqual(await used("# IMAGE: {face}"), ["wolf.png"]);
  assert.deepEqual(await used('<img src="art/day-{day}.png">'), ["art/day-1.png", "art/day-2.png"]);
});

test("the help has every call of the include file, and each example is sound ink", async () => {
  const include = readFileSync(new URL(import.meta.resolve("lanista/lanista.ink")), "utf8");
  const declared = [...include.matchAll(/^=== (?:function )?((?!lanista_|function)\w+\(.*\)) ===/gm)];
  const signatures = declared.map(([, signature]) => signature.replace(/\b_/g, ""));
  assert.deepEqual(INK_CALLS.map(({ signature }) => signature).sort(), signatures.sort());
  for (const { name, example } of [...INK_CALLS, ...INK_TAGS]) {
    const { faults } = await compiled(example);
    // What is left is about the rules and the files at hand.
    const about =
      /no (attribute|reward|picture|sound|style sheet) named|is not a fighter|recovery of these rules|does nothing here/;
    assert.ok(example.includes(name));
    assert.deepEqual(
      faults.filter(({ message }) => !about.test(message)),
      [],
    );
  }
});

test("it runs in a worker", async () => {
  const code = `import { parentPort } from "node:worker_threads";
    import { compileStory } from ${JSON.stringify(import.meta.resolve("lanista/compile"))};
    parentPort.postMessage(await compileStory({ main: "a.ink", files: { "a.ink": "Hello." } }));`;
  const worker = new Worker(new URL(`data:text/javascript,${encodeURIComponent(code)}`));
  const { story } = await new Promise((done, fail) => worker.on("message", done).on("error", fail));
  assert.match(story, /\^Hello\./);
});

const SHOW = "\n-> END\n=== show(name) ===\n# IMAGE: {name}\n->->";

test("a picture is followed through constants, variables, parameters and functions, and no other is used", async () => {
  for (const ink of [
    'CONST WOLF = "wolf.png"\n# IMAGE: {WOLF}',
    'VAR who = ""\n~ who = "wolf"\n# IMAGE: {who}.png',
    `-> show("wolf.png") ->${SHOW}`,
    `~ temp who = "wolf"\n-> show(who + ".png") ->${SHOW}`,
    "LIST beasts = (wolf)\n# BACKGROUND: {beasts}.png",
    '# IMAGE: {named("wolf")}\n-> END\n=== function named(who) ===\n~ return "{who}.png"\n=== rest ===',
    '{shown("wolf")}\n-> END\n=== function shown(who) ===\n<img src="{who}.png">\n=== rest ===',
    'VAR face = ""\n~ put(face)\n# IMAGE: {face}\n-> END\n=== function put(ref to) ===\n~ to = "wolf.png"\n=== rest ===',
    `~ temp way = -> show\n-> way("wolf.png") ->${SHOW}`,
    '* * See <img src="wolf.png">[] it.',
    '# IMAGE: wolf.png\nNot holiday.jpg.\n-> END\n=== draft ===\n# IMAGE: holiday.jpg\n~ temp other = "howl.mp3"',
  ]) {
    const { used, faults } = await compiled(ink);
    assert.deepEqual([used, faults], [["wolf.png"], []], ink);
  }
});

test("a missing picture is reported where its name is written, and so is a file that is no picture", async () => {
  await assertFault(
    'CONST BEAR = "bear.png"\nText.\n# IMAGE: {BEAR}',
    /:3 error: there is no picture named `bear.png`/,
  );
  await assertFault(`-> show("wolf.png") ->\n-> show("wolff.png") ->${SHOW}`, /:4 error: .*did you mean `wolf.png`/);
  await assertFault(`-> show("wolf.png") ->\n-> show("bear.png") ->${SHOW}`, /:4 warning: .*`bear.png`/);
  await assertFault('VAR who = "wolf"\n~ who = "bear"\n<img src="{who}.png">', /:4 warning: .*`bear.png`/);
  for (const bytes of [new Uint8Array(), Buffer.from("<!doctype html>Not found"), sound(1)]) {
    const more = { assets: { "wolf.png": bytes } };
    await assertFault("Text.\n# IMAGE: wolf.png", /:4 error: `wolf.png` is not a picture/, more);
  }
  const drawn = { assets: { "wolf.svg": Buffer.from('<?xml version="1.0"?>\n<svg/>') } };
  assert.deepEqual((await compiled("# IMAGE: wolf.svg", drawn)).faults, []);
});

test("a divert into a tunnel needs its last arrow, unless it is inside a tunnel itself", async () => {
  await assertFault('Go.\n-> fight("Hero", "Wolf")', /:4 error: `fight` is a tunnel.*`-> fight\(…\) ->`/);
  await assertFault('Go.\n* * Play -> battle_of_numbers("Wolf", 9, 3, "you")\n- -', /:4 error: .* is a tunnel/);
  await assertFault(
    "-> camp\n=== camp ===\nDusk.\n-> rest\n= rest\nZzz.\n->->\n=== other ===",
    /:6 error: `camp.rest`/,
  );
  const { faults } = await compiled('-> bout ->\n-> END\n=== bout ===\n-> fight("Hero", "Wolf")\n=== other ===');
  assert.deepEqual(faults, []);
});

test("a fight that a fallen hero can come to is warned of, and one that the story guards is not", async () => {
  const [first, again] = ['-> fight("Hero", "Wolf") ->', '-> fight("Hero", "Bear") ->'];
  const more = { roster: `${roster}Bear,9,12,3,d6,0,brute\n` };
  await assertFault(`${first}\n* * [Walk]\n* * * [On]\n${again}`, /:6 warning: `Hero` may have fallen.*`heal`/, more);
  await assertFault(`~ settle_fight("Hero", "Wolf")\n${again}`, /:4 warning: `Hero` may have fallen/, more);
  await assertFault(`${first}\n{odds_of("Hero", "Bear", "best")}`, /:4 warning: .*`odds_of`/, more);
  for (const guard of [
    '{last_outcome() != "win": -> END}',
    '~ heal("Hero", 1)',
    '~ apply_recovery("Hero")',
    '{attribute_of("Hero", "hp") == 0: -> END}',
  ]) {
    assert.deepEqual((await compiled(`${first}\n${guard}\n${again}\n${guard}\n${first}`, more)).faults, [], guard);
  }
});

test("a fault that is found by running is reported at its own line", async () => {
  const whole = (ink) => ({ files: { "story.ink": `INCLUDE lanista.ink\nVAR n = 0\nDawn.\n${ink}\nDusk.\n-> END` } });
  await assertFault("", /:4 error: .*(divi|zero)/i, whole("{1 / n}"));
  await assertFault("", /:4 error: .*`Guard 0`/, whole('~ heal("Guard {n + 0}", 1)'));
  await assertFault("", /:4 error: .*`RESTART`/, whole("Again. # RESTART"));
  await assertFault("", /:[45] error: .*without reaching a choice/, whole("- (loop) Go.\n-> loop"));
  await assertFault("", /:7 warning: .*(divi|zero)/i, whole("* [A]\n* [B]\n* * [C]\n{1 / n}\n-"));
});
