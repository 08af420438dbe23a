import { findGame, firstOffer, tabOf } from "../games/find.ts";
import { writeQuery } from "../games/links.ts";
import type { Sitting } from "../games/sitting.ts";
import { runPanels } from "../run/panels.ts";
import { button, type Child, h, heading, link, panel, stack } from "../shell/dom.ts";
import { go, type Page, type Visit } from "../shell/router.ts";
import { fetchBoard, liveBoard } from "./board.ts";
import { coach, reviewButton } from "./coach.ts";
import { keeping, newGameButton } from "./keeping.ts";
import { leadOf } from "./leads.ts";
import { playTabs } from "./tabs.ts";

const LEARNER = {
  game: "gladiators",
  rules: "arena",
  you: "4/24/10",
  foe: "4/24/10",
  opponent: "learner",
  single: "on",
};

const variant = (text: string, settings: Record<string, string>) => link(`#/play?${writeQuery(settings)}`, text);

function variants({ card, game: { view } }: Sitting): HTMLElement {
  const { game } = view;
  // Its tab now leads back to this game.
  const standard =
    card.duel || card.origin === tabOf(card) ? [] : [link(`#/standard/${tabOf(card)}`, "The standard game")];
  const links =
    game === "numbers"
      ? [
          variant("Two people, one screen", { game, two_players: "on" }),
          variant("A short game: 20, taking 1 to 3", { game, goal: "20", limit: "3" }),
          variant("The last counter wins", { game, last_wins: "on" }),
          variant("At least 3 at a time", { game, least: "3" }),
          variant("A million million counters", { game, goal: "1000000000000", limit: "99999999999" }),
        ]
      : game === "duel"
        ? [link("#/duels", "Another duel, or your own rule file")]
        : [
            link("#/sparring", "A bout against perfect play"),
            variant("A bout against a foe who learns", LEARNER),
            link("#/learn/mixing", "Why you must mix your blows"),
          ];
  const items = [...standard, ...links, link(`#/setup/${game}`, "Set your own, or one for a class")].map((a) =>
    h("li", {}, a),
  );
  return panel("Try also", h("ul", { class: "links" }, items));
}

/** What stands around the board, which is not the same for a run of The Games as for any other game. */
interface Surroundings {
  heading: Child;
  /** It is shown on the board, with the outcome. */
  afterwards: Child;
  /** The buttons under "This game", and the panels above and below that one. */
  buttons?: Child;
  above?: Child;
  below?: Child;
  /** Call after each move. */
  update(): void;
}

const isOver = ({ game }: Sitting) => game.view.phase === "over";

function aroundRun(sitting: Sitting, signal: AbortSignal): Surroundings {
  const { lead, onTheBoard, content, update } = runPanels(sitting, signal);
  return {
    heading: h("div", { class: "run-heading" }, h("h1", {}, sitting.card.title), h("p", {}, lead)),
    afterwards: onTheBoard,
    above: content,
    update,
  };
}

function aroundGame(sitting: Sitting): Surroundings {
  const restart = newGameButton(sitting, "primary");
  const update = () => {
    restart.hidden = !isOver(sitting);
  };
  update();
  return {
    heading: heading(sitting.card.title, leadOf(sitting.card.origin ?? "")),
    afterwards: [reviewButton(sitting), restart],
    buttons: [newGameButton(sitting), button("On paper", () => go(`#/teletype/game/${sitting.id}`))],
    below: variants(sitting),
    update,
  };
}

export async function playPage(visit: Visit): Promise<Page> {
  const sitting = await findGame(visit, firstOffer);
  if (!sitting.playable) throw new Error("a program drives this game, so here it can be reviewed but not played");
  await fetchBoard(sitting.game);
  const { card } = sitting;
  const around = card.run ? aroundRun(sitting, visit.signal) : aroundGame(sitting);
  const about = keeping(sitting, around.buttons);
  // A run's ending has its own look back, in the coach's place.
  const placeCoach = () => {
    advice.element.hidden = card.run === true && isOver(sitting);
  };
  const moved = () => {
    advice.update();
    about.outdate();
    around.update();
    placeCoach();
  };
  const board = liveBoard(sitting, moved, around.afterwards);
  const advice = coach(sitting, board, visit.signal);
  placeCoach();
  const side = stack(advice.element, around.above, panel("This game", about.content), around.below);
  return {
    title: card.title,
    section: "#/",
    content: [
      playTabs(`#/${tabOf(card)}`),
      around.heading,
      h("div", { class: "with-side table-top" }, stack(board, advice.picture), side),
    ],
  };
}
