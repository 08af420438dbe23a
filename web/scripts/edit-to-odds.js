// Measures, for each built-in duel, the time from an edit in the workshop to the frame that has its new odds.
import { readFileSync } from "node:fs";
import { builtInRules, init } from "lanista";
import { selectText, settled, startFrom } from "../test/author.js";
import { openSite } from "../test/site.js";

const AIM_MS = 300;
const EDITS = 9;

/** The line that gives your life, and others to type in its place, each a little higher than the last. */
function editsOf({ file, life }) {
  const [line, written] = new RegExp(`^${life} = ("[^"]*"|\\d+)`, "m").exec(
    file.slice(file.search(/^\[(you|fighters\.)/m)),
  );
  // The last number of `20`, `"2d6 + 12"` or `"14-16"`.
  const raised = (by) => `${life} = ${written.replace(/\d+(?=\D*$)/, (number) => Number(number) + by)}`;
  return [line, ...Array.from({ length: EDITS }, (_, index) => raised(1 + (index % 3)))];
}

/** In the page: from the next input to the first frame after the odds are current again. */
function timeNextEdit() {
  const odds = document.querySelector(".live");
  globalThis.timing = new Promise((done) => {
    let start;
    const began = ({ timeStamp }) => {
      start = timeStamp;
    };
    addEventListener("beforeinput", began, { once: true, capture: true });
    new MutationObserver((_, observer) => {
      if (odds.ariaBusy) return;
      observer.disconnect();
      const hasOdds = odds.querySelector(".figures") && !odds.querySelector("[inert]");
      requestAnimationFrame(() => done(hasOdds ? performance.now() - start : Number.NaN));
    }).observe(odds, { attributeFilter: ["aria-busy"] });
  });
}

await init(readFileSync(new URL(import.meta.resolve("lanista/lanista.wasm"))));
const site = await openSite();
try {
  const page = await site.browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.goto(`${site.url}#/workshop`);
  console.log(`| Duel | Median of ${EDITS} edits | Slowest |\n| --- | --- | --- |`);
  // Each edit of Pig takes over half a minute to reach its exact spreads.
  for (const duel of builtInRules().filter(({ name }) => name !== "pig")) {
    await startFrom(page, duel.name);
    await settled(page);
    const [lines, times] = [editsOf(duel), []];
    for (let edit = 1; edit <= EDITS; edit++) {
      await selectText(page, "Rule file", lines[edit - 1]);
      await page.evaluate(timeNextEdit);
      await page.keyboard.insertText(lines[edit]);
      times.push(await page.evaluate(() => globalThis.timing));
    }
    if (times.some(Number.isNaN)) throw new Error(`an edit of ${duel.name} gave no odds`);
    const [median, slowest] = [EDITS >> 1, EDITS - 1].map((place) => times.toSorted((a, b) => a - b)[place]);
    const verdict = median > AIM_MS ? ` (over ${AIM_MS})` : "";
    console.log(`| \`${duel.name}\` | ${median.toFixed(0)} ms${verdict} | ${slowest.toFixed(0)} ms |`);
  }
} finally {
  await site.close();
}
