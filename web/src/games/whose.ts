/** A computer may be shared, so a game that is found under way is not always the visitor's own. */
import { button, h, panel, row } from "../shell/dom.ts";
import type { Page, Visit } from "../shell/router.ts";
import { replaceWith, savedSitting } from "./find.ts";

/** Asks before a signed game is taken up. The query is the address that led to it. */
export function whosePage({ path: [, id = ""], query, signal }: Visit): Page {
  const sitting = savedSitting(id);
  signal.addEventListener("abort", () => sitting.game.close());
  const address = `#${decodeURIComponent(query)}`;
  const { title, player } = sitting.card;
  const answers = row(
    button(`I am ${player}: go on`, () => replaceWith(address, sitting)),
    button("Start my own game", async () => replaceWith(address, await sitting.again()), "primary"),
  );
  const question = h(
    "p",
    {},
    h("strong", {}, player),
    " began this game here. It stays under Saved if you start your own.",
  );
  return { title, section: "#/", content: [h("h1", {}, title), panel("Whose game is this?", question, answers)] };
}
