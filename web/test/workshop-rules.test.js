import assert from "node:assert/strict";
import { test } from "node:test";
import { COIN, cell, editor, faults, heatRow, paste, retype, rewrite, startFrom } from "./author.js";
import { button, figure, follow, giveFile, lanista, percent, press, sees, settled, visit } from "./visitor.js";

async function withRules(test, rules) {
  const page = await visit(test, "#/workshop");
  await rewrite(page, "Rule file", rules);
  await settled(page);
  return page;
}

const suggestions = async (page) => {
  await page.getByRole("listbox", { name: "Completions" }).waitFor();
  return page.locator(".cm-completionLabel").allInnerTexts();
};

test("an edit shows its odds and what it changed, and a fault leaves no figure standing", async (t) => {
  const page = await withRules(t, COIN);
  await press(page, "Try a fight");
  assert.equal(await figure(page, "You win"), "50.0%");

  await retype(page, "Rule file", "skill = 1", "skill = 3");
  await settled(page);
  assert.equal(await figure(page, "You win"), "75.0%");
  await sees(page, "+25.0 Your chance of winning went from 50.0% to 75.0%.");
  await sees(page, "on line 6: skill = 1 skill = 3");

  await retype(page, "Rule file", "their.skill", "their.skil");
  assert.match(await faults(page).innerText(), /Line 13.*skil.*did you mean skill/s);
  assert.match(await page.locator(".cm-lintRange-error").first().innerText(), /skil$/);
  assert.equal(await page.locator(".live > [inert] .figures").count(), 1);
  assert.equal(await page.locator("lanista-fight[inert]").count(), 1);

  await page.keyboard.type("l");
  await settled(page);
  assert.equal(await page.locator(".live > [inert] .figures").count(), 0);
  await press(page, "Audit");
  await sees(page, "The best single habit scores");
});

test("a long solve is dropped for the next edit, and its odds never appear", async (t) => {
  const page = await visit(t, "#/workshop");
  await startFrom(page, "siege");
  await settled(page);
  await retype(page, "Rule file", "armies = 10\\n\\n[foe]\\narmies = 10", "armies = 1500\n[foe]\narmies = 1500");
  assert.equal(await page.locator(".live[aria-busy] > [inert] .figures").count(), 1);
  await rewrite(page, "Rule file", COIN);
  await settled(page);
  assert.equal(await figure(page, "You win"), "50.0%");
});

test("names are completed from a file that is faulty, and Tab leaves the editor", async (t) => {
  const page = await withRules(t, `${COIN}[counters]\nrage = { most = 2 }\n[moves.roar]\ndoes = '''\n`);
  await page.keyboard.type("my.");
  assert.deepEqual((await suggestions(page)).sort(), ["hp", "last", "move", "name", "rage", "skill"]);
  await page.keyboard.type("rage += 1\n'''\n[habits]\nloud = \"play ");
  await page.keyboard.press("Control+Space");
  assert.deepEqual((await suggestions(page)).sort(), ["roar", "toss"]);
  await page.getByRole("option", { name: "roar" }).filter({ visible: true }).click();
  await page.keyboard.type('"');
  await sees(page, "No faults.");
  await page.keyboard.press("Tab");
  assert.equal(await editor(page).evaluate((element) => element.matches(":focus")), false);
});

test("rules with no fighters are offered some, and a new name follows its character into the story", async (t) => {
  const page = await withRules(t, COIN.replace(/\[you\].*(?=\[moves)/s, ""));
  await follow(page, "Cast");
  assert.equal(await page.locator("[aria-invalid]").count(), 6);
  await follow(page, "Rules");
  await press(page, "Add them");
  assert.equal(await figure(page, "You win"), "50.0%");

  await follow(page, "Story");
  await rewrite(page, "story.ink", 'Warlord has {odds_of("Wren", "Warlord", "best")}.');
  await press(page, "Write it");
  await follow(page, "Cast");
  await cell(page, "name", 4).fill("Ogre");
  await page.keyboard.press("Enter");
  await follow(page, "Story");
  await sees(editor(page, "story.ink"), 'Warlord has {odds_of("Wren", "Ogre", "best")}.');
  await follow(page, "Cast");
  await press(page, "Undo", "Undo");
  await follow(page, "Story");
  await sees(page, "Warlord has 50.");
});

test("another duel has the command line's odds, and Undo brings the author's own back", async (t) => {
  const page = await withRules(t, COIN);
  await startFrom(page, "d20");
  await settled(page);
  assert.equal(await figure(page, "You win"), percent(JSON.parse(lanista(["odds", "--rules", "d20", "--json"])).win));
  await press(page, "Undo");
  assert.equal(await figure(page, "You win"), "50.0%");

  // The middle roll is 2, which wins 2/3. The mean of 1/2, 2/3 and 3/4 is 23/36.
  await retype(page, "Rule file", "skill = 1", 'skill = "d3"');
  await settled(page);
  assert.equal(await figure(page, "You win"), "66.7%");
  await page.getByRole("combobox", { name: /^You(?! slip)/ }).selectOption({ label: "Every roll of the file’s" });
  await settled(page);
  assert.equal(await figure(page, "You win"), "63.9%");
});

const heroWins = (page) => heatRow(page, "Ann");

test("a cast is pasted, mended, tuned and put back", async (t) => {
  const page = await withRules(t, COIN);
  await follow(page, "Cast");
  await paste(cell(page, "name", 2), "Name\tSkill\tHP\tTarget\r\nAnn\t6\t1\t\r\nRat\tsix\t1\t75%\r\n");
  assert.equal(await cell(page, "skill", 3).getAttribute("aria-invalid"), "true");
  await press(page, "Row 3, skill");
  await page.keyboard.type("6\nOgre");
  await paste(cell(page, "hp", 4), "1\t4\t\t40%");
  await settled(page);
  assert.deepEqual(await heroWins(page), ["50.0%", "50.0%", "60.0%"]);

  await press(page, "Tune the foes");
  await sees(page, "skill 6 → 2");
  assert.equal(await cell(page, "skill", 3).inputValue(), "6");
  await press(page, "Accept");
  assert.deepEqual(await heroWins(page), ["50.0%", "75.0%", "40.0%"]);
  assert.equal(await cell(page, "skill", 4).inputValue(), "9");
  await press(page, "Undo");
  assert.deepEqual(await heroWins(page), ["50.0%", "50.0%", "60.0%"]);

  await press(page, "Tune the foes");
  await cell(page, "skill", 2).fill("7");
  assert.equal(await button(page, "Accept").count(), 0);
});

test("a cast comes from an untidy file, and follows the rules when they change", async (t) => {
  const page = await withRules(t, COIN);
  await follow(page, "Cast");
  await giveFile(page, "Fill from a file", "notes.csv", "Shopping\nmilk\n");
  await sees(page, /notes\.csv was not used.*no header row/);
  await giveFile(page, "Fill from a file", "cast.csv", "My monsters\nname;hp;SKI\nAnn;1;3\n<b>Rat</b>;1;1\n");
  await sees(page, /Skipped, above the headings/);
  await settled(page);
  assert.deepEqual(await heroWins(page), ["50.0%", "75.0%"]);
  await sees(page, "<b>Rat</b>");

  await follow(page, "Rules");
  await startFrom(page, "standoff");
  await follow(page, "Cast");
  assert.equal(await cell(page, "lives", 3).getAttribute("placeholder"), "2");
  assert.equal(await cell(page, "skill", 2).inputValue(), "3");
  await press(page, "Remove unused columns");
  assert.equal(await cell(page, "skill", 2).count(), 0);
});

test("dice are marked, and pointing at them shows their chances", async (t) => {
  const more = "[moves.swing]\ndoes = '''\nlet roll = 4d6kh3\nif d20 + my.skill > 15: their.hp -= roll + 2d2!!\n'''\n";
  const page = await withRules(t, COIN + more);
  const pointAt = async (dice) => {
    await page.mouse.move(0, 0);
    await page.locator(".chances").waitFor({ state: "detached" });
    await editor(page).getByText(dice, { exact: true }).hover();
    return page.locator(".chances p").innerText();
  };
  assert.equal(await pointAt("4d6kh3"), "4d6kh3 has a mean of 12.24, from 3 to 18.");
  assert.equal(await page.locator(".chances rect").count(), 16);
  assert.match(await pointAt("d20"), /^d20 \+ my.skill > 15 is true 30.0% of the time/);
  assert.match(await pointAt("2d2!!"), /^2d2!! has a mean of 6,/);
});

test("functions, their arguments and named fighters are completed, and a named fighter can be tried", async (t) => {
  const more = "[fighters.giant]\nhp = 1\nskill = 9\n[functions.wound]\ntakes = ['weight']\ndoes = '''\n";
  const page = await withRules(t, COIN + more);
  await page.keyboard.type("their.hp -= w");
  assert.deepEqual((await suggestions(page)).sort(), ["weight", "wound"]);
  await page.keyboard.type("eight\n'''\n");
  await settled(page);
  await page.getByRole("combobox", { name: "The foe", exact: true }).selectOption("giant");
  await settled(page);
  assert.equal(await figure(page, "You win"), "10.0%");
});
