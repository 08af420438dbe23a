import type { Review } from "lanista";
import { runName } from "../games/fights.ts";
import { findRecord, goWith, latest } from "../games/find.ts";
import { ownGames } from "../games/saved.ts";
import { earlierBouts, type Sitting } from "../games/sitting.ts";
import { fetchBoard } from "../play/board.ts";
import { keeping } from "../play/keeping.ts";
import { field, options } from "../shell/controls.ts";
import { button, type Child, fill, h, heading, link, note, panel, row } from "../shell/dom.ts";
import type { Page, Visit } from "../shell/router.ts";
import { answer } from "../solver/answer.ts";
import { boutReview } from "./review-bout.ts";
import { learnTabs } from "./tabs.ts";

const LEAD = "Each change in your chances is split in two: what your decision cost, and what luck gave or took.";

function page(...content: Child[]): Page {
  return { title: "Review", section: "#/learn", content: [learnTabs("#/review"), heading("Review", LEAD), content] };
}

const nothingYet = (reason: string, onward: Child) => panel("Nothing to review yet", h("p", {}, reason), row(onward));

/** A game that came in a file or a link is never changed, so it goes on only in a copy. */
function wayOn(sitting: Sitting, text: string, style: string): Child {
  if (!sitting.card.received) return link(`#/game/${sitting.id}`, text, `button ${style}`);
  const playOn = () => {
    const copy = sitting.retry();
    goWith(`#/game/${copy.id}`, copy);
  };
  return !sitting.finished && button("Play on in a copy", playOn, style);
}

/** What a teacher needs to know of how the game was played. */
function credentials({ card: { player }, isRetry }: Sitting, hints?: number): Child {
  const help =
    hints === 0
      ? "No hints were used."
      : h("strong", {}, `Hints were used for ${hints} ${hints === 1 ? "choice" : "choices"}.`);
  return [
    player && ["Played by ", h("strong", {}, player), ". "],
    isRetry && [h("strong", {}, "A retry:"), " it was played on from a review. "],
    hints !== undefined && help,
  ];
}

function lastPlayed(): Sitting {
  const sitting = latest((saved) => saved.moved);
  if (!sitting) throw new Error("none of your saved games can be opened");
  return sitting;
}

/** One bout at a time, since each has to be solved. The first is the latest, or the one that the address names. */
function reviews(sitting: Sitting, { query, signal }: Visit, heard: (review: Review) => void): Child {
  const place = new URLSearchParams(query);
  const [record, { view }] = [sitting.game.save(), sitting.game];
  const last = sitting.holdsBack ? earlierBouts(view) : undefined;
  const choice = h("select", { oninput: () => review.ask({ record, bout: Number(choice.value) }) });
  const chooser = h("div", { class: "fields few", hidden: true }, field("Which to review", choice));
  let close = () => {};
  signal.addEventListener("abort", () => close());

  const draw = (whole: Review) => {
    heard(whole);
    const [bout] = whole.bouts;
    const numbers = whole.reviewable.filter((number) => last === undefined || number <= last);
    const noun = view.game === "numbers" ? "Game" : "Bout";
    if (choice.length === 0) fill(choice, options(numbers.map((number) => [String(number), `${noun} ${number}`])));
    chooser.hidden = numbers.length < 2;
    if (!bout) return nothingYet("No move has been made in this game.", wayOn(sitting, "Play", "primary"));
    choice.value = String(bout.bout);
    close();
    const shown = boutReview(sitting, bout, Number(place.get("at")));
    close = shown.close;
    return [h("h2", {}, bout.title), shown.content];
  };
  const review = answer("review", signal, draw);
  const asked = place.get("bout") ?? "";
  review.ask({ record, bout: last ?? (/^[1-9]\d{0,5}$/.test(asked) ? Number(asked) : undefined) });
  const open =
    sitting.holdsBack && sitting.movedInThisBout && note("Hints are off, so the one still under way is not shown yet.");
  return [open, chooser, review.element];
}

export async function reviewPage(visit: Visit): Promise<Page> {
  if (visit.path.length === 0 && !ownGames().some(({ saved }) => saved?.moved)) {
    return page(nothingYet("Make a few moves in any game, and come back.", link("#/", "Play", "button primary")));
  }
  const sitting = await findRecord(visit, lastPlayed);
  await fetchBoard(sitting.game);
  const whose = h("p", {}, credentials(sitting));
  const heldBack = "Hints are off in this game, so its review opens when it is over.";
  if (sitting.holdsBack && !sitting.reviewable)
    return page(whose, nothingYet(heldBack, wayOn(sitting, "Play", "primary")));

  const run = sitting.game.runSummary();
  const result =
    run && h("p", {}, `${runName(run.score)}. `, h("strong", {}, `${run.headline}${run.is_over ? "" : ", so far"}.`));
  const onward = wayOn(sitting, "Back to the game", "");
  const { received } = sitting.card;
  const about = keeping(sitting, !received && onward);
  const heard = ({ hints }: Review) => fill(whose, credentials(sitting, hints));
  return page(
    row(whose, received && onward),
    result,
    reviews(sitting, visit, heard),
    panel("This game", about.content),
  );
}
