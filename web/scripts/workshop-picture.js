import { repository } from "../../npm/test/browser.js";
import { retype } from "../test/author.js";
import { openSite } from "../test/site.js";

const site = await openSite();
try {
  const page = await site.browser.newPage({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" });
  await page.goto(`${site.url}#/workshop`);
  await page.getByText("You win").waitFor();
  await retype(page, "Rule file", "d4 + my.might", "d6 + my.might");
  await page.getByText("Your last edit").waitFor();
  await page.screenshot({ path: repository("docs/workshop.png") });
} finally {
  await site.close();
}
