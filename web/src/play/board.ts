import type { Game } from "lanista";
import { FightElement } from "lanista/fight";
import type { Sitting } from "../games/sitting.ts";
import { type Child, fill } from "../shell/dom.ts";

/** Await this before `boardFor`. The page opens on a fight, so the other board is fetched only for its own game. */
export const fetchBoard = async (game: Game) => void (game.is("numbers") && (await import("lanista/numbers")));

/** The package's own element for any game. The page's coach takes the place of its hint button. */
export function boardFor(game: Game, ...attributes: string[]): HTMLElement {
  const element = document.createElement(game.is("numbers") ? "lanista-numbers" : "lanista-fight");
  for (const name of ["no-hints", ...attributes]) element.setAttribute(name, "");
  return Object.assign(element, { game });
}

/** A board whose every move is saved. `afterwards` is shown with the outcome. */
export function liveBoard(sitting: Sitting, moved: () => void, afterwards: Child): HTMLElement {
  const board = boardFor(sitting.game, "page-keys");
  fill(board, afterwards);
  for (const child of board.children) child.slot = "over";
  board.addEventListener("lanista-move", () => {
    sitting.save();
    moved();
  });
  if (board instanceof FightElement) board.reveal();
  return board;
}
