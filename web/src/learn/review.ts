import type { AnyBoutReview } from "lanista";
import { findGame, latest } from "../games/find.ts";
import type { Sitting } from "../games/sitting.ts";
import * as store from "../games/store.ts";
import { keeping } from "../play/keeping.ts";
import { field, options } from "../shell/controls.ts";
import { type Child, fill, h, heading, link, note, panel, row, stack } from "../shell/dom.ts";
import type { Page, Visit } from "../shell/router.ts";
import { answer } from "../solver/answer.ts";
import { boutReview } from "./review-bout.ts";
import { learnTabs } from "./tabs.ts";

const LEAD = "Each change in your chances is split in two: what your decision cost, and what luck gave or took.";

function page(...content: Child[]): Page {
  return { title: "Review", section: "#/learn", content: [learnTabs("#/review"), heading("Review", LEAD), content] };
}

const nothingYet = (reason: string, address: string) =>
  panel("Nothing to review yet", h("p", {}, reason), row(link(address, "Play", "button primary")));

function lastPlayed(): Sitting {
  const sitting = latest((saved) => saved.moved);
  if (!sitting) throw new Error("none of your saved games can be opened");
  return sitting;
}

function bouts(sitting: Sitting, reviews: AnyBoutReview[], signal: AbortSignal): Child {
  const choice = h("select", {}, options(reviews.map(({ title }, index) => [String(index), title])));
  choice.selectedIndex = reviews.length - 1;
  const place = stack();
  let close = () => {};
  const show = () => {
    const bout = reviews[choice.selectedIndex];
    if (!bout) return;
    close();
    const review = boutReview(sitting, bout);
    close = review.close;
    fill(place, review.content);
  };
  show();
  choice.addEventListener("input", show);
  signal.addEventListener("abort", () => close());
  return [reviews.length > 1 ? field("Which to review", choice) : h("h2", {}, reviews[0]?.title), place];
}

export async function reviewPage(visit: Visit): Promise<Page> {
  if (visit.path.length === 0 && !store.list().some(({ saved }) => saved?.moved)) {
    return page(nothingYet("Make a few moves in any game, and come back.", "#/"));
  }
  const sitting = await findGame(visit, lastPlayed);
  const board = `#/game/${sitting.id}`;
  const whose = sitting.card.player && h("p", {}, "Played by ", h("strong", {}, sitting.card.player), ".");
  const heldBack = "Hints are off in this game, so its review opens when it is over.";
  if (sitting.holdsBack && !sitting.reviewable) return page(whose, nothingYet(heldBack, board));

  const review = answer("review", visit.signal, ({ bouts: all }) => {
    const reviews = all.filter(({ outcome }) => outcome || !sitting.holdsBack);
    if (reviews.length === 0) return nothingYet("You have made no move in this game.", board);
    const open = reviews.length < all.length && note("Hints are off, so the one still under way is not shown yet.");
    return [open, bouts(sitting, reviews, visit.signal)];
  });
  review.ask(sitting.game.save());
  const about = keeping(sitting, link(board, "Back to the game", "button"));
  return page(whose, review.element, panel("This game", about.content));
}
