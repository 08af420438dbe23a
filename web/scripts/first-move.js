// Reports how long a newcomer waits for the first screen and for the first move, on connections that Chromium slows.
import { openSite } from "../test/site.js";

const RUNS = 3;
/** As in Chromium's developer tools: bits a second, and milliseconds for each request. */
const CONNECTIONS = {
  "slow 4G (1.44 Mbit/s, 563 ms)": { bits: 1_440_000, latency: 562.5 },
  "fast 4G (8.1 Mbit/s, 165 ms)": { bits: 8_100_000, latency: 165 },
};

/** Runs in the page, and notes when its heading and its first button come. */
function watch() {
  globalThis.seen = {};
  const look = () => {
    if (document.querySelector("main h1")) seen.screen ??= performance.now();
    const move = document.querySelector("lanista-fight")?.shadowRoot.querySelector("[data-manoeuvre]");
    if (move) seen.move = performance.now();
    else requestAnimationFrame(look);
  };
  look();
}

async function arrive({ browser, url }, { bits, latency }) {
  const context = await browser.newContext({ serviceWorkers: "block" });
  const page = await context.newPage();
  const session = await context.newCDPSession(page);
  const conditions = { offline: false, latency, downloadThroughput: bits / 8, uploadThroughput: -1 };
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", conditions);
  await page.addInitScript(watch);
  await page.goto(url, { waitUntil: "commit" });
  await page.waitForFunction(() => globalThis.seen?.move, null, { timeout: 0 });
  const seen = await page.evaluate(() => globalThis.seen);
  await context.close();
  return seen;
}

const site = await openSite();
site.host.compresses = true;
const table = {};
try {
  for (const [name, connection] of Object.entries(CONNECTIONS)) {
    const runs = [];
    for (let run = 0; run < RUNS; run++) runs.push(await arrive(site, connection));
    const least = (what) => `${(Math.min(...runs.map((seen) => seen[what])) / 1000).toFixed(1)} s`;
    table[name] = { "first screen": least("screen"), "first move": least("move") };
  }
} finally {
  await site.close();
}
console.log(`The least of ${RUNS} arrivals with an empty cache, from a server that gzips.`);
console.table(table);
