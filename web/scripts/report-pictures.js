// Runs the commands of docs/what-if.md that write a page, and takes each page's picture for it.
import { execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch, repository } from "../../npm/test/browser.js";

/** The charts that a picture stops after. */
const MOST_CHARTS = { bestiary: 2, kick: 2 };

const doc = readFileSync(repository("docs/what-if.md"), "utf8");
const [cwd, browser] = [mkdtempSync(join(tmpdir(), "lanista-")), await launch()];
try {
  for (const [, name, text] of doc.matchAll(/^```\w+ (\S+)\n(.*?)^```/gms)) writeFileSync(join(cwd, name), text);
  const page = await browser.newPage({ viewport: { width: 1180, height: 1000 } });
  for (const [command, name] of doc.matchAll(/^lanista .* --html (\w+)\.html$/gm)) {
    execSync(command, {
      cwd,
      env: { ...process.env, PATH: repository("target/debug") + delimiter + process.env.PATH },
    });
    await page.setViewportSize({ width: name in MOST_CHARTS ? 820 : 1180, height: 1000 });
    await page.goto(pathToFileURL(join(cwd, `${name}.html`)).href);
    await page.addStyleTag({ content: `figure:nth-child(n + ${(MOST_CHARTS[name] ?? 99) + 1}) { display: none }` });
    await page.locator("body").screenshot({ path: repository(`docs/${name}.png`) });
  }
} finally {
  await browser.close();
  rmSync(cwd, { recursive: true });
}
