import type { FightElement } from "../fight/index.js";
import { bringIntoView } from "../fight/room.js";

function hasReaderMoved({ game }: FightElement): boolean {
  const { log = [] }: { log?: { turn?: { you?: string } }[] } = Object(game?.toJSON());
  return log.some(({ turn }) => turn?.you !== undefined);
}

/** Shows as much of a fight as it can without passing the `page` that leads to it, unless that has been read. */
export function revealFight(fight: FightElement, page: HTMLElement): void {
  fight.reveal();
  const opening = page.firstElementChild;
  if (!(opening instanceof HTMLElement) || hasReaderMoved(fight)) return;
  // This comes after the fight's own scrolling, and before either is drawn.
  requestAnimationFrame(() => {
    if (opening.offsetHeight > innerHeight && window.top === window) opening.scrollIntoView();
    else bringIntoView(opening);
  });
}
