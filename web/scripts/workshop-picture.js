import { repository } from "../../npm/test/browser.js";
import { retype, settled } from "../test/author.js";
import { openSite } from "../test/site.js";

const site = await openSite();
try {
  const page = await site.browser.newPage({ viewport: { width: 1280, height: 980 }, reducedMotion: "reduce" });
  await page.goto(`${site.url}#/workshop`);
  await settled(page);
  await retype(page, "Rule file", "d4 + my.might", "d6 + my.might");
  await settled(page);
  await page.screenshot({ path: repository("docs/workshop.png") });
} finally {
  await site.close();
}
