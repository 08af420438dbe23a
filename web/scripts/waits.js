// Plays a whole run of The Games, and reports the longest that a player waits for a hint, the stall and the ending.
import { Game, init } from "lanista";
import { openSite } from "../test/site.js";

/** A run that best play wins, so that every bout is met. */
const SEED = 7;
/** A player looks for this long before he asks or moves. */
const LOOK_MS = 1000;

await init();
const site = await openSite();
const longest = {};
try {
  const page = await site.browser.newPage({ reducedMotion: "reduce" });
  const [hint, ending] = [page.getByRole("button", { name: "Hint", exact: true }), page.locator(".run-result")];
  const time = async (what, act, ...arrivals) => {
    await page.reload();
    await hint.waitFor();
    await page.waitForTimeout(LOOK_MS);
    const start = performance.now();
    await act();
    for (const [name, arrival] of arrivals.map((each, place) => [what[place], each])) {
      await arrival.waitFor();
      longest[name] = Math.max(longest[name] ?? 0, performance.now() - start);
    }
  };
  const timeHint = (what) => time([what], () => page.keyboard.press("?"), page.locator(".told p:not(:empty)"));

  await page.goto(`${site.url}#/run/${SEED}`);
  const game = Game.run(SEED);
  while (game.view.phase !== "over") {
    const { phase, turn, moves, rewards } = game.view;
    const { best } = game.hint("move");
    const press = () => page.keyboard.press([...moves, ...rewards].find(({ name }) => name === best).key);
    if (phase === "reward") await timeHint("a hint at the stall");
    else if (turn === 1) await timeHint(game.view.bout === 7 ? "a hint against the champion" : "a hint in a bout");
    if (phase === "reward") game.reward(best);
    else game.turn(best);
    if (game.view.phase === "between") {
      game.next();
      await time(["the stall"], press, page.locator("[data-reward=keep]"));
    } else if (game.view.phase === "over") {
      await time(
        ["the ending", "its costliest decision"],
        press,
        ending,
        page.getByRole("link", { name: /^Review th/ }),
      );
    } else {
      await press();
      await page.locator(".fight > .thinking").waitFor({ state: "hidden" });
      await page.getByText(`TURNS LEFT ${game.view.turns_left}`).waitFor();
    }
  }
  console.log(game.runSummary().headline);
} finally {
  await site.close();
}
console.table(Object.fromEntries(Object.entries(longest).map(([what, ms]) => [what, `${(ms / 1000).toFixed(2)} s`])));
