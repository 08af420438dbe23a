import assert from "node:assert/strict";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { COIN, cell, editor, faults, MAP, pictureWidth, retype, rewrite, saved, startFrom } from "./author.js";
import { button, figure, follow, giveFile, press, reload, sees, settled, visit } from "./visitor.js";

async function withCoin(t) {
  const page = await visit(t, "#/workshop");
  await rewrite(page, "Rule file", COIN.replace("skill = 1", "skill = 3"));
  await settled(page);
  return page;
}

async function comeBack(page) {
  await saved(page);
  await reload(page);
}

async function key(page, keys) {
  await page.keyboard.press(keys);
  await settled(page);
}

test("rules that another duel or a file replaced come back after a reload, and a workbook replaces none", async (t) => {
  const page = await withCoin(t);
  await startFrom(page, "d20");
  await giveFile(page, "Open a rule file", "even.toml", COIN);
  await sees(page, "now those of even.toml");
  await giveFile(page, "Open a rule file", "cast.xlsx", zipSync({ "xl/workbook.xml": strToU8("<workbook/>") }));
  await sees(page, /cast\.xlsx was not used\. It is a spreadsheet/);
  await comeBack(page);
  assert.equal(await figure(page, "You win"), "50.0%");
  await key(page, "Control+z");
  await sees(editor(page), "potions");
  await comeBack(page);
  await press(page, "Undo");
  assert.equal(await figure(page, "You win"), "75.0%");
  await press(page, "Redo", "Redo");
  assert.equal(await figure(page, "You win"), "50.0%");
});

test("two removed files and a replaced story all come back after a reload", async (t) => {
  const page = await visit(t, "#/workshop/story");
  await rewrite(page, "story.ink", "INCLUDE two.ink\nA map. # IMAGE: map.svg\n-> two\n");
  await giveFile(page, "Add a picture", "two.ink", "=== two ===\nThe second chapter.\n-> END\n");
  await giveFile(page, "Add a picture", "map.svg", MAP);
  await press(page, "Remove: two.ink", "Remove: map.svg");
  await giveFile(page, "Add a picture", "story.ink", "Another story.\n");
  await sees(editor(page, "story.ink"), "Another story.");
  await comeBack(page);
  await press(page, "Undo", "Undo", "Undo", "Play");
  await sees(page.locator("lanista-story"), "The second chapter.");
  assert.equal(await pictureWidth(page), 37);
});

test("Ctrl+Z goes back through the typing in every part, and shows each", async (t) => {
  const page = await withCoin(t);
  await retype(page, "Rule file", "skill = 3", "skill = 4");
  await follow(page, "Cast");
  await cell(page, "skill", 3).pressSequentially("12");
  await follow(page, "Story");
  await retype(page, "story.ink", "twenty", "thirty");

  await key(page, "Control+z");
  await sees(editor(page, "story.ink"), "twenty miles");
  await key(page, "Control+z");
  assert.equal(await cell(page, "skill", 3).inputValue(), "");
  assert.ok(await cell(page, "skill", 3).evaluate((box) => box.matches(":focus")));
  await key(page, "Control+z");
  assert.equal(await figure(page, "You win"), "75.0%");
  await key(page, "Control+Shift+z");
  assert.equal(await figure(page, "You win"), "80.0%");
  await key(page, "Control+y");
  assert.equal(await cell(page, "skill", 3).inputValue(), "12");
});

test("typing is forgotten in time, but what was replaced can still be put back, and leaves the rest alone", async (t) => {
  const page = await withCoin(t);
  await startFrom(page, "standoff");
  await follow(page, "Story");
  await retype(page, "story.ink", "twenty", "thirty");
  await editor(page, "story.ink").press("Control+End");
  for (let line = 0; line < 320; line++) await page.keyboard.press("Enter");
  await comeBack(page);
  await press(page, "History");
  await button(page.getByRole("listitem").filter({ hasText: "Started from standoff" }), "Put back the rules").click();
  await settled(page);
  assert.equal(await figure(page, "You win"), "75.0%");
  await follow(page, "Story");
  await sees(page, "thirty miles");

  // The last 300 steps of typing, and the three replacements.
  const steps = await button(page, "Undo").evaluate((undo) => {
    let count = 0;
    for (; undo.ariaDisabled !== "true"; count++) undo.click();
    return count;
  });
  assert.equal(steps, 303);
  await follow(page, "Story");
  await sees(page, "thirty miles");
  await sees(faults(page), "No faults.");
});
