// Ways to tell where the engine solves, which do not depend on the speed of the machine.
import { readFileSync } from "node:fs";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}.toml`, import.meta.url), "utf8");

/** A perfect foe who needs seconds for his first move. The one on the ladder makes it as the fight starts. */
export const SLOW_PERFECT = fixture("slow-perfect");
export const SLOW_LADDER = fixture("slow-ladder");

/** The same rules with a tenth of the life, for a test that waits for several answers. */
export const quick = (rules) => rules.replaceAll("100", "10");

/** The same rules with life enough to outlast a few turns, for a test that lets a held job run to its end. */
export const lasting = (rules) => rules.replaceAll("100", "30");

/** Notes each request that this thread makes of the engine. They are all written as JSON, with a replacer. */
export function noteRequests() {
  const { stringify } = JSON;
  globalThis.requests = [];
  JSON.stringify = (value, replacer, ...more) => {
    if (replacer && value?.type) requests.push(value);
    return stringify(value, replacer, ...more);
  };
}

function holdOrders() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (order) {
    const send = () => postMessage.call(this, order);
    if (globalThis.held?.jobs.includes(order.job)) held.orders.push(send);
    else send();
  };
}

/** Call it before the page is opened. */
export async function watchThreads(page) {
  await page.addInitScript(noteRequests);
  await page.addInitScript(holdOrders);
}

/** Keeps these jobs from their workers until `release`, so that they take as long as the test needs. */
export async function hold(page, jobs, { fromTheStart = false } = {}) {
  const begin = (jobs) => {
    globalThis.held = { jobs, orders: [] };
  };
  await (fromTheStart ? page.addInitScript(begin, jobs) : page.evaluate(begin, jobs));
}

export const heldOrders = (page) => page.evaluate(() => held.orders.length);

export const release = (page) =>
  page.evaluate(() => {
    for (const send of held.orders) send();
    globalThis.held = undefined;
  });

/** The kinds of request that the page's own thread has made, of those that can solve under these rules. */
export const solvedOnPage = (page) =>
  page.evaluate(() => {
    const harmless =
      /^(load|csv|branch|save|view|close|rules|built_in|roster|run|hinted|sign|story_(start|save|load|close|finish))$/;
    const solves = ({ type, line, tags, setup, arguments: words }) => {
      // Of the slow rules, only those whose turns alternate let the foe move as the fight starts.
      if (type === "start") return String(setup.rules).includes("alternate");
      if (type === "teletype") return line !== undefined;
      if (type === "story_line") return tags.some((tag) => tag.startsWith("lanista:"));
      if (type === "story_call") return ["odds_of", "best_opening", "settle_fight"].includes(words[1]);
      return !harmless.test(type) && !type.includes("sheet") && type !== "publishable";
    };
    if (requests.length === 0) throw new Error("no request was noted, so none would be found");
    return [...new Set(requests.filter(solves).map(({ type }) => type))];
  });

/** The sign that something is being solved, in whichever element it is. */
export const sign = (page) => page.locator(".thinking").filter({ visible: true });
