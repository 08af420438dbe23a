import { findGame, firstOffer, tabOf } from "../games/find.ts";
import { writeQuery } from "../games/links.ts";
import type { Sitting } from "../games/sitting.ts";
import { runPanels } from "../run/panels.ts";
import { button, h, heading, link, panel, stack } from "../shell/dom.ts";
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

export async function playPage(visit: Visit): Promise<Page> {
  const sitting = await findGame(visit, firstOffer);
  if (!sitting.playable) throw new Error("a program drives this game, so here it can be reviewed but not played");
  await fetchBoard(sitting.game);
  const { title, origin = "" } = sitting.card;
  const run = sitting.card.run ? runPanels(sitting, visit.signal) : undefined;
  const teletype = button("On paper", () => go(`#/teletype/game/${sitting.id}`));
  const about = keeping(sitting, !run && [newGameButton(sitting), teletype]);
  const restart = newGameButton(sitting, "primary");
  const offerRestart = () => {
    restart.hidden = sitting.game.view.phase !== "over";
    advice.element.hidden = Boolean(run) && !restart.hidden;
  };
  const moved = () => {
    advice.update();
    about.outdate();
    run?.update();
    offerRestart();
  };
  const board = liveBoard(sitting, moved, run?.onTheBoard ?? [reviewButton(sitting), restart]);
  const advice = coach(sitting, board, visit.signal);
  offerRestart();
  const side = stack(advice.element, run?.content, panel("This game", about.content), !run && variants(sitting));
  return {
    title,
    section: "#/",
    content: [
      playTabs(`#/${tabOf(sitting.card)}`),
      run
        ? h("div", { class: "run-heading" }, h("h1", {}, title), h("p", {}, run.lead))
        : heading(title, leadOf(origin)),
      h("div", { class: "with-side table-top" }, stack(board, advice.picture), side),
    ],
  };
}
