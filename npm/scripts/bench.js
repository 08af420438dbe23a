// Times a bout's odds natively on one core, in Chromium and in Node, and reports each time over the native one.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { init, request } from "lanista";
import { launch, repository } from "../test/browser.js";

const ROUNDS = 3;
const RUNS = 7;
/** A browser's clock ticks only every 0.1 ms, so each run is the mean of several answers. */
const ANSWERS = 10;
const [you, foe] = ["5/10/10", "8/11/10"];
const QUESTIONS = {
  "published foe": { you, foe },
  "published foe, 30 constitution": { you: "5/30/10", foe: "8/30/10" },
  "perfect foe, arena": { you, foe, rules: "arena", opponent: "perfect" },
};

/** This package builds the library without its `parallel` feature, so it solves on one core. */
function natively(message, runs) {
  const words = ["run", "--quiet", "--release", "--package", "lanista-wasm", "--example", "timer"];
  const input = `${JSON.stringify(message)}\n`.repeat(runs * ANSWERS);
  const output = execFileSync("cargo", words, { input, encoding: "utf8", stdio: ["pipe", "pipe", "inherit"] });
  const answers = output.trim().split("\n").map(JSON.parse);
  return Array.from({ length: runs }, () => {
    const run = answers.splice(0, ANSWERS);
    return { seconds: run.reduce((sum, { seconds }) => sum + seconds, 0) / ANSWERS, reply: run[0].reply };
  });
}

/** Runs in the page too, so it names nothing outside itself. */
function timed([message, runs, answers], ask = globalThis.Lanista.request) {
  return Array.from({ length: runs }, () => {
    const start = performance.now();
    const [reply] = Array.from({ length: answers }, () => ask(message));
    return { seconds: (performance.now() - start) / 1000 / answers, reply };
  });
}

await init();
const browser = await launch();
const page = await browser.newPage();
await page.addScriptTag({ path: repository("npm/dist/lanista.js") });
await page.evaluate(() => Lanista.ready.then(() => {}));

const table = {};
for (const [name, question] of Object.entries(QUESTIONS)) {
  const message = { type: "odds", question };
  const [native, node, chromium] = [[], [], []];
  // Taking turns shares any other load on the machine among them.
  for (let round = 0; round < ROUNDS; round++) {
    native.push(...natively(message, RUNS));
    node.push(...timed([message, RUNS, ANSWERS], request));
    chromium.push(...(await page.evaluate(timed, [message, RUNS, ANSWERS])));
  }
  for (const runs of [node, chromium]) assert.equal(runs[0].reply.win, native[0].reply.win);
  const least = (runs) => 1000 * Math.min(...runs.map((run) => run.seconds));
  const time = (runs) => `${least(runs).toFixed(2)} ms`;
  const ratio = (runs) => Number((least(runs) / least(native)).toFixed(2));
  table[name] = {
    "native, one core": time(native),
    Chromium: time(chromium),
    "Chromium / native": ratio(chromium),
    Node: time(node),
    "Node / native": ratio(node),
  };
}
await browser.close();
console.log(`The least of ${ROUNDS * RUNS} runs.`);
console.table(table);
