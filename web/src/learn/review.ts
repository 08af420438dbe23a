import type { AnyReview } from "lanista";
import { runName } from "../games/fights.ts";
import { findGame, latest } from "../games/find.ts";
import { ownGames } from "../games/saved.ts";
import { earlierBouts, type Sitting } from "../games/sitting.ts";
import { fetchBoard } from "../play/board.ts";
import { keeping } from "../play/keeping.ts";
import { field, options } from "../shell/controls.ts";
import { type Child, fill, h, heading, link, note, panel, row } from "../shell/dom.ts";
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

/** One bout at a time, since each has to be solved. The first is the latest, or the one that the address names. */
function reviews(sitting: Sitting, { query, signal }: Visit): Child {
  const place = new URLSearchParams(query);
  const [record, { view }] = [sitting.game.save(), sitting.game];
  const last = sitting.holdsBack ? earlierBouts(view) : undefined;
  const choice = h("select", { oninput: () => review.ask({ record, bout: Number(choice.value) }) });
  const chooser = h("div", { class: "fields few", hidden: true }, field("Which to review", choice));
  let close = () => {};
  signal.addEventListener("abort", () => close());

  const draw = ({ bouts: [bout], reviewable }: AnyReview) => {
    const numbers = reviewable.filter((number) => last === undefined || number <= last);
    const noun = view.game === "numbers" ? "Game" : "Bout";
    if (choice.length === 0) fill(choice, options(numbers.map((number) => [String(number), `${noun} ${number}`])));
    chooser.hidden = numbers.length < 2;
    if (!bout) return nothingYet("You have made no move in this game.", `#/game/${sitting.id}`);
    choice.value = String(bout.bout);
    close();
    const shown = boutReview(sitting, bout, Number(place.get("at")));
    close = shown.close;
    return [h("h2", {}, bout.title), shown.content];
  };
  const review = answer("review", signal, draw, () => sitting.hasRunRewards);
  const asked = place.get("bout") ?? "";
  review.ask({ record, bout: last ?? (/^[1-9]\d{0,5}$/.test(asked) ? Number(asked) : undefined) });
  const open =
    sitting.holdsBack && sitting.movedInThisBout && note("Hints are off, so the one still under way is not shown yet.");
  return [open, chooser, review.element];
}

export async function reviewPage(visit: Visit): Promise<Page> {
  if (visit.path.length === 0 && !ownGames().some(({ saved }) => saved?.moved)) {
    return page(nothingYet("Make a few moves in any game, and come back.", "#/"));
  }
  const sitting = await findGame(visit, lastPlayed);
  await fetchBoard(sitting.game);
  const board = `#/game/${sitting.id}`;
  const whose = sitting.card.player && h("p", {}, "Played by ", h("strong", {}, sitting.card.player), ".");
  const heldBack = "Hints are off in this game, so its review opens when it is over.";
  if (sitting.holdsBack && !sitting.reviewable) return page(whose, nothingYet(heldBack, board));

  const run = sitting.game.runSummary();
  const result =
    run && h("p", {}, `${runName(run.score)}. `, h("strong", {}, `${run.headline}${run.is_over ? "" : ", so far"}.`));
  const about = keeping(sitting, link(board, "Back to the game", "button"));
  return page(whose, result, reviews(sitting, visit), panel("This game", about.content));
}
