/** Remakes the installed page's icon from icon.svg, with the margin that a phone may cut off. */
import { readFileSync } from "node:fs";
import { launch, repository } from "../../npm/test/browser.js";

const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 512, height: 512 } });
  const drawing = readFileSync(repository("web/public/icon.svg"), "utf8");
  await page.setContent(`<!doctype html><body style="margin: 32px; background: #a63f1c">${drawing}`);
  await page.screenshot({ path: repository("web/public/icon.png") });
} finally {
  await browser.close();
}
