// A reader of a published story can always get on: to a choice below the fold, or back from a fault.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Compiler } from "inkjs/full";
import { publish } from "lanista/publish";
import { assertInView, fightOn, html, launchForTests, openPage, repository, scratchFolder, serve } from "./browser.js";

const browser = await launchForTests();
after(() => browser.close());
const folder = scratchFolder();
const INCLUDE = readFileSync(new URL(import.meta.resolve("lanista/lanista.ink")), "utf8");

// There are no dice. Ann cannot beat the bear, but she can run.
const rules = readFileSync(repository("crates/cli/tests/fixtures/stories/potions.toml"));
const roster = "name,hp,power,potions,sting,habit\nAnn,10,2,1,1,\nBear,40,5,0,1,hit\nRat,2,1,0,1,hit\n";

async function published(source) {
  const ink = new Compiler(`${source}\n${INCLUDE}`).Compile().ToJson();
  writeFileSync(join(folder, "story.html"), await publish({ ink, rules, roster, markup: true }));
}

const press = (scope, name) => scope.getByRole("button", { name }).click();

test("in a frame that may not scroll, the wheel and the keys reach a choice below the fold", async (t) => {
  await published(`${"The road goes on.\n".repeat(40)}* [Fight] It rears.\n- -> fight("Ann", "Bear") ->\n-> END`);
  const frame = `<iframe title="Game" width="640" height="480" scrolling="no" src="${await serve(t, folder)}/story.html"></iframe>`;
  writeFileSync(join(folder, "site.html"), html(frame));
  const page = await openPage(t, browser);
  await page.goto(`${await serve(t, folder)}/site.html`);
  const scope = page.frameLocator("iframe");
  const choice = scope.getByRole("button", { name: "Fight" });
  // Playwright's own click would scroll to it, as no reader can.
  async function comesTo(isInView) {
    for (let tries = 0; (await choice.boundingBox()).y < 440 !== isInView; tries++) {
      assert.ok(tries < 100, "the story does not scroll");
      await page.waitForTimeout(100);
    }
  }
  await comesTo(false);
  await page.mouse.move(300, 200);
  await page.mouse.wheel(0, 5000);
  await comesTo(true);
  await page.mouse.click(300, 100);
  await page.keyboard.press("Home");
  await comesTo(false);
  await page.keyboard.press("End");
  await comesTo(true);
  await choice.click();
  await scope.locator("[data-manoeuvre=hit]").waitFor();
  await assertInView(scope);
});

test("a reader whom a fault stops goes back to a choice, or to the fight that was lost, after a reload too", async (t) => {
  await published(`A bear.\n-> fight("Ann", "Bear") ->\n- (road) It was a {last_outcome()}.
    + [Walk] -> road\n+ [Rat] -> fight("Ann", "Rat") ->\nThe rat is a {last_outcome()}.\n-> END`);
  const page = await openPage(t, browser);
  await page.goto(`${await serve(t, folder)}/story.html`);
  await fightOn(page, "hit");
  await press(page, "Continue");
  const choose = (key) => page.keyboard.press(key);
  await page.getByRole("button", { name: "Walk" }).waitFor();
  for (let walks = 0; walks < 5; walks++) await choose("1");
  await press(page, "Rat");
  await page.getByText("The story cannot go on").waitFor();
  await choose("1");
  await page.getByRole("button", { name: "Walk" }).waitFor();
  assert.equal(await page.getByText("The story cannot go on").count(), 0);

  await page.reload();
  await press(page, "Rat");
  await press(page, "Go back to the start of the game after “A bear.”");
  await page.getByText("10/10").waitFor();
  await page.reload();
  await page.locator("[data-manoeuvre=run]").click();
  await press(page, "Continue");
  await press(page, "Rat");
  await fightOn(page, "hit");
  await press(page, "Continue");
  await page.getByText("The rat is a win.").waitFor();
});
