// Reports each file that a newcomer fetches up to the first move, gzipped.
import { gzipSync } from "node:zlib";
import { openSite } from "../test/site.js";

const { browser, url, served, close } = await openSite();
try {
  const page = await (await browser.newContext({ serviceWorkers: "block" })).newPage();
  await page.goto(url);
  await page.getByRole("button", { name: /^STAB/ }).click();
  await page.getByRole("button", { name: "Review" }).first().waitFor();
} finally {
  await close();
}
const files = [...served].map(([name, body]) => ({ name, bytes: gzipSync(body, { level: 9 }).length }));
const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
for (const { name, bytes } of [...files, { name: "in all, gzipped, up to the first move", bytes: total }]) {
  console.log(`${(bytes / 1000).toFixed(1).padStart(7)} kB  ${name}`);
}
