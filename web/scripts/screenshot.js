import { repository } from "../../npm/test/browser.js";
import { openSite } from "../test/site.js";

const site = await openSite();
try {
  const page = await site.browser.newPage({ viewport: { width: 1200, height: 800 }, reducedMotion: "reduce" });
  // The same dice each time.
  await page.addInitScript(() => {
    crypto.getRandomValues = (words) => words.fill(words.BYTES_PER_ELEMENT === 8 ? 3n : 3);
  });
  await page.goto(`${site.url}#/gladiators`);
  for (const manoeuvre of ["stab", "close", "stab"]) await page.locator(`[data-manoeuvre=${manoeuvre}]`).click();
  for (const name of ["Hint", "Show the move"]) await page.getByRole("button", { name }).click();
  await page.locator("[aria-busy]").waitFor({ state: "detached" });
  await page.mouse.move(0, 0);
  await page.evaluate(() => scrollTo(0, 0));
  await page.screenshot({ path: repository("docs/page.png") });
} finally {
  await site.close();
}
