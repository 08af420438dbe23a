import { gzipSync } from "node:zlib";

/** Arrives with an empty cache and makes a move. Gives each file fetched by then, with its size at gzip's level 9. */
export async function bytesToFirstMove({ browser, url, served }) {
  served.clear();
  const context = await browser.newContext();
  const page = await context.newPage();
  await page.goto(url);
  await page.getByRole("button", { name: /^STAB/ }).click();
  await page.getByRole("button", { name: "Review" }).first().waitFor();
  await context.close();
  const files = [...served].map(([name, body]) => ({ name, bytes: gzipSync(body, { level: 9 }).length }));
  return { files, total: files.reduce((sum, { bytes }) => sum + bytes, 0) };
}
