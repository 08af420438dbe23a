import { duelOf } from "../games/fights.ts";
import { findGame, latest, offered, tabOf } from "../games/find.ts";
import type { Sitting } from "../games/sitting.ts";
import { liveBoard } from "../play/board.ts";
import { reviewButton } from "../play/coach.ts";
import { newGameButton } from "../play/keeping.ts";
import { type Child, h, heading, link, note, panel, stack } from "../shell/dom.ts";
import type { Visit } from "../shell/router.ts";
import { answer } from "../solver/answer.ts";
import { turnTable } from "./turn-table.ts";

/** The fight that the player is in the middle of, or else one in which both sides must mix. */
async function currentFight(): Promise<Sitting> {
  // A run is left out, since the table would mark it as helped unasked.
  const sitting = latest((saved) => saved.moved && !saved.finished && !saved.run && tabOf(saved) !== "numbers");
  if (sitting && duelOf(sitting.game.view)?.hints) return sitting;
  sitting?.game.close();
  return offered("sparring");
}

export async function turnLesson(visit: Visit): Promise<Child> {
  const sitting = await findGame(visit, currentFight);
  const { game } = sitting;
  const duel = duelOf(game.view);
  if (!duel) throw new Error("the table of values is for a fight, and this game is a Battle of Numbers");
  const values = answer("hint", visit.signal, ({ analysis, text }) => {
    sitting.noteHint();
    return [analysis ? turnTable(analysis, duel) : [], h("p", {}, text)];
  });
  const idle = note("There is no turn to weigh until the next bout begins.");
  const update = () => {
    idle.hidden = game.view.phase === "playing";
    if (idle.hidden) values.ask({ record: game.save(), step: "values" });
    else values.clear();
  };
  update();

  const board = liveBoard(sitting, update, [reviewButton(sitting), newGameButton(sitting)]);
  const sparring = link("#/learn/turn/sparring", "Spar with perfect play");
  const aside =
    sitting.card.origin !== "sparring" &&
    note("This is your own fight. Against a habit, one move is enough. ", sparring, " to see both sides mix.");
  return [
    heading("The whole turn", "What every pair of moves is worth. Play a turn, and watch the table change."),
    h("div", { class: "halves" }, stack(board), panel("This turn", idle, values.element, aside)),
  ];
}
