import type { Game, Setup, Whole } from "lanista";
import { FOE_PREPARES, start, Thinking } from "lanista/internal";

const thinking = new Thinking();
// Before the router's own listener, which may start another game.
addEventListener("popstate", () => thinking.drop(), { capture: true });

/** `Game.start`, with a sign while a foe who has the first go thinks. If the visitor leaves meanwhile, it never settles. */
export async function startGame(setup: Setup, seed?: Whole): Promise<Game> {
  const emptyView = document.querySelector("main > .waiting");
  if (emptyView) emptyView.after(thinking.element);
  else document.getElementById("messages")?.append(thinking.element);
  const game = await thinking.until(FOE_PREPARES, (asking) => start(setup, seed, asking));
  return game ?? new Promise(() => {});
}
