/** What the tests do in a run of The Games. */
import { Game, init } from "lanista";
import { recordOn } from "./visitor.js";

await init();

export const move = (page, name) => page.locator(`[data-manoeuvre=${name}]`);

/** The game on the page, loaded in Node. */
export const gameOn = async (page) => Game.load(JSON.stringify(await recordOn(page)));

/** Presses these keys over and over, until the run has ended. A key whose move is not available does nothing. */
export async function repeatToTheEnd(page, keys) {
  await move(page, "stab").waitFor();
  while (await move(page, "stab").isVisible()) await page.keyboard.type(keys);
  await page.getByRole("heading", { name: "How it went" }).waitFor();
}

/** Someone who only ducks wins no bout. */
export const loseRun = (page) => repeatToTheEnd(page, "ddd");
