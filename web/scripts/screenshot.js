import { repository } from "../../npm/test/browser.js";
import { openSite } from "../test/site.js";

const site = await openSite();
try {
  const page = await site.browser.newPage({ viewport: { width: 1200, height: 820 }, reducedMotion: "reduce" });
  await page.goto(`${site.url}#/play?game=gladiators&you=6/14/11&foe=8/13/10&seed=4&v=1`);
  for (const manoeuvre of ["close", "stab"]) await page.locator(`[data-manoeuvre=${manoeuvre}]`).click();
  for (const name of ["Hint", "Show the move"]) await page.getByRole("button", { name }).click();
  await page.locator("[aria-busy]").waitFor({ state: "detached" });
  await page.mouse.move(0, 0);
  await page.screenshot({ path: repository("docs/page.png") });
} finally {
  await site.close();
}
