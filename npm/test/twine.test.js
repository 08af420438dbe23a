import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { twineScript } from "lanista/twine";
import { launchForTests, openPage, repository, scratchFolder } from "./browser.js";
import { FORMATS, inRealFormat, inStandIn } from "./twine-stand-in.js";

const browser = await launchForTests();
after(() => browser.close());
const folder = scratchFolder();

// There are no dice. Two hits fell the rat, who bites once for 3.
const rules = readFileSync(repository("crates/cli/tests/fixtures/stories/potions.toml"));
const roster =
  "name,hp,power,potions,sting,habit\nAnn,10,2,1,1,\nRat,4,3,0,1,hit\nBat,4,3,0,1,hit\n</script>Zoë,9,9,0,1,hit\n";
const script = await twineScript({ rules, roster });

/** Each stand-in's storage, one move into the second fight. */
const saves = (version) =>
  JSON.parse(readFileSync(new URL(`fixtures/twine-v${version}.json`, import.meta.url), "utf8"));

const STORIES = {
  SugarCube: {
    format: "sugarcube-2.37.3",
    passages: {
      Start: '<<set $enemy to "Rat">>A rat. [[Fight]] [[Slip]]',
      Fight: '<<fight "Ann" $enemy "After" [[Fled]]>>',
      After: "$outcome, $wounds wounds, $fighter.potions potions. [[Again|Fight]] [[Rest]]",
      Rest: "<<set $wounds to 1>><<set $fighter.potions += 2>>Rested. [[Again|Fight]]",
      Fled: "Away: $outcome, $wounds wounds, $fighter.potions potions.",
      Slip: '<<fight "Ann" "Ratt" "After">><<fight "Ann" "Rat" "Nowhere">>',
    },
    back: (page) => page.locator("#history-backward").click(),
    save: (page) => page.evaluate(() => SugarCube.Save.browser.slot.save(0)),
    load: (page) => page.evaluate(() => SugarCube.Save.browser.slot.load(0).then(() => SugarCube.Engine.show())),
  },
  Harlowe: {
    format: "harlowe-3.3.9",
    passages: {
      Start: '(set: $enemy to "Rat")A rat. [[Fight]] [[Slip]]',
      Fight: `<lanista-bout hero="Ann" foe="$enemy" next="After" otherwise="Fled"></lanista-bout>
        (link: "Keep")[(if: (save-game: "A"))[Kept.]]`,
      After: `$outcome, $wounds wounds, (print: $fighter's potions) potions. [[Again|Fight]] [[Rest]] (link: "Restore")[(load-game: "A")]`,
      Rest: "(set: $wounds to 1)(set: $fighter's potions to it + 2)Rested. [[Again|Fight]]",
      Fled: "Away: $outcome, $wounds wounds, (print: $fighter's potions) potions.",
      Slip: '<lanista-bout hero="Ann" foe="Ratt"></lanista-bout><lanista-bout hero="Ann" foe="Rat" next="Nowhere"></lanista-bout>',
    },
    back: (page) => page.locator('tw-icon[title="Undo"]').click(),
    save: (page) => page.getByText("Keep", { exact: true }).click(),
    load: (page) => page.getByText("Restore", { exact: true }).click(),
  },
};

async function opened(t, text) {
  writeFileSync(join(folder, "story.html"), text);
  const page = await openPage(t, browser);
  await page.goto(pathToFileURL(join(folder, "story.html")).href);
  const click = (words) => page.getByText(words, { exact: true }).click();
  const move = async (...names) => {
    for (const name of names) await page.locator(`[data-manoeuvre=${name}]`).click();
  };
  const shows = (words) => page.getByText(words).locator("visible=true").first().waitFor();
  return { page, click, move, shows };
}

test("a script is refused for a cast that does not fit its rules", async () => {
  await assert.rejects(twineScript({ rules, roster: roster.replace("0,1,hit", "0,1,hti") }), /did you mean `hit`/);
  await assert.rejects(twineScript({ rules }), /needs a cast/);
});

test("a fight can be against one of the rules' named fighters, by a hero with moves of her own", async (t) => {
  const cast = "name,hp,might,speed,moves\nAnn,d4 + 400,90,9,attack\n";
  const passages = { Fight: '<<fight "Ann" "wolf" "After">>', After: "$outcome, $wounds wounds." };
  const { page, click, move, shows } = await opened(
    t,
    inStandIn("SugarCube", await twineScript({ rules: "boss", roster: cast }), passages),
  );
  await shows("THE WOLF");
  assert.equal(await page.locator("[data-manoeuvre]").count(), 1);
  await move("attack");
  await click("Continue");
  await shows("win, 0 wounds.");
});

for (const [name, { format, passages, back, save, load }] of Object.entries(STORIES)) {
  const again = {
    Fight:
      name === "Harlowe"
        ? '<lanista-bout hero="Ann" foe="Rat" next="After"></lanista-bout>'
        : '<<fight "Ann" "Rat" "After">>',
    After: "$outcome, $wounds wounds. [[Again|Fight]]",
  };

  test(`in a stand-in for ${name}, a fight outlasts a reload, and its wounds go on to the next`, async (t) => {
    const { page, click, move, shows } = await opened(t, inStandIn(name, script, again));
    await move("hit");
    await page.reload();
    await shows("7/10");
    await move("hit");
    await click("Continue");
    await shows("win, 3 wounds.");
    await click("Again");
    await move("hit", "hit");
    await page.reload();
    await click("Continue");
    await shows("win, 6 wounds.");
  });

  for (const version of [1, 2]) {
    test(`in a stand-in for ${name}, a save of version ${version} goes on in mid-fight, with its earlier wounds`, async (t) => {
      const { page, click, move, shows } = await opened(t, inStandIn(name, script, again));
      // A fight stores itself as it begins, which would be over the save.
      await shows("10/10");
      await page.evaluate((stored) => void Object.assign(sessionStorage, stored), saves(version)[name]);
      await page.reload();
      await shows("4/10");
      await move("hit");
      await click("Continue");
      await shows("win, 6 wounds.");
    });
  }

  const skip = !FORMATS && "TWINE_FORMATS names no folder of story formats";
  test(`in ${format}, reload, Back and its own saves count each wound once`, { skip }, async (t) => {
    const { page, click, move, shows } = await opened(t, inRealFormat(format, script, passages));
    await click("Slip");
    await shows("no character named `Ratt`; did you mean `Rat`?");
    await shows("no passage named “Nowhere”");
    await back(page);
    await click("Fight");
    await move("hit");
    await page.reload();
    await shows("7/10");
    await move("hit");
    await page.reload();
    await click("Continue");
    await shows("win, 3 wounds, 1 potions.");
    await page.reload();

    await click("Again");
    await move("hit");
    await page.reload();
    await shows("4/10");
    await save(page);
    await move("drink", "hit");
    await click("Continue");
    await shows("win, 4 wounds, 0 potions.");
    // SugarCube comes back to the end of the fight, and Harlowe to its start.
    await back(page);
    if (name === "Harlowe") await move("hit", "drink", "hit");
    await click("Continue");
    await shows("win, 4 wounds, 0 potions.");
    // SugarCube's save is in mid-fight, and Harlowe's at its start.
    await load(page);
    await shows(name === "Harlowe" ? "7/10" : "4/10");
    await move(...(name === "Harlowe" ? ["hit", "hit"] : ["hit"]));
    await click("Continue");
    await shows("win, 6 wounds, 1 potions.");

    await click("Rest");
    await click("Again");
    await shows("9/10");
    await move("run");
    await click("Continue");
    await shows("Away: escape, 1 wounds, 3 potions.");
  });

  // These run in the format itself where it is at hand, and otherwise in its stand-in.
  const teller = FORMATS ? format : `a stand-in for ${name}`;
  const built = (all) => (FORMATS ? inRealFormat(format, script, all) : inStandIn(name, script, all));
  const inFormat = (t, more) => opened(t, built({ ...passages, ...more }));
  const set = (variable, value) =>
    name === "Harlowe" ? `(set: ${variable} to ${value})` : `<<set ${variable} to ${value}>>`;
  const potions = name === "Harlowe" ? "$fighter's potions" : "$fighter.potions";
  const fight = (foe, next = 'next="After"') => `<lanista-bout hero="Ann" foe="${foe}" ${next}></lanista-bout>`;
  const wayBack = name === "Harlowe" ? '(link-goto: "Return", (history:)\'s last)' : '<<return "Return">>';

  test(`in ${teller}, the hero can be changed before the first fight`, async (t) => {
    const Start = `${set("$wounds", "$wounds + 2")}${set(potions, `${potions} + 2`)}[[Fight]]`;
    const { page, click, move, shows } = await inFormat(t, { Start, Fight: fight("Rat") });
    await page.reload();
    await click("Fight");
    await shows("8/10");
    await move("hit");
    await page.reload();
    await move("hit");
    await click("Continue");
    await shows("win, 5 wounds, 3 potions.");
  });

  test(`in ${teller}, a story's own $fighter is left alone`, async (t) => {
    const spare = name === "Harlowe" ? "(print: $lanistaFighter's hp)" : "$lanistaFighter.hp";
    const more = {
      Start: `${set("$fighter", '"Conan"')}[[Fight]]`,
      Fight: fight("Rat"),
      After: `$fighter has ${spare}.`,
    };
    const { click, move, shows } = await inFormat(t, more);
    await click("Fight");
    await move("hit", "hit");
    await click("Continue");
    await shows("Conan has 7.");
  });

  test(`in ${teller}, a foe who is drawn by lot stays through reloads, in the text too`, async (t) => {
    const lot = name === "Harlowe" ? '(either: "Rat", "Bat")' : 'either("Rat", "Bat")';
    const Fight = `${set("$enemy", lot)}Here is a $enemy. ${fight("$enemy")}`;
    const { page, click, move, shows } = await inFormat(t, { Fight });
    await click("Fight");
    await move("hit");
    const [text] = /Here is a \w+/.exec(await page.locator("body").innerText());
    for (let reloads = 0; reloads < 8; reloads++) {
      await page.reload();
      await page.locator("[data-manoeuvre=hit]").waitFor();
      assert.ok(await page.getByText("7/10").first().isVisible());
      assert.ok((await page.locator("body").innerText()).includes(text));
    }
    await shows("2/4");
  });

  test(`in ${teller}, a side passage neither restarts a fight nor undoes its end`, async (t) => {
    const Bag = `${set(potions, `${potions} + 1`)}${wayBack}`;
    const more = { Fight: `[[Bag]] [[Map]] ${fight("Rat")}`, Bag, Map: "[[Onward|Fight]]" };
    const { page, click, move, shows } = await inFormat(t, more);
    await click("Fight");
    await move("hit");
    for (const link of ["Bag", "Return", "Map", "Onward", "Map"]) await click(link);
    await (FORMATS ? back(page) : click("Back"));
    await shows("7/10");
    await move("hit");
    for (const link of ["Map", "Onward", "Bag"]) await click(link);
    await page.reload();
    await click("Return");
    await shows("Continue");
    await page.reload();
    await click("Continue");
    await shows("win, 3 wounds, 3 potions.");
    await click("Again");
    await shows("4/4");
  });

  test(`in ${teller}, a fight with no button ends when the story's own link leads on`, async (t) => {
    const { click, move, shows } = await inFormat(t, { Fight: `[[Bag]] [[After]] ${fight("Rat", "")}`, Bag: wayBack });
    await click("Fight");
    await move("hit", "hit");
    await click("Bag");
    await click("Return");
    await shows("0/4");
    await click("After");
    await shows("win, 3 wounds");
    await click("Again");
    await shows("4/4");
  });
}
