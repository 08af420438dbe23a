import { button } from "../dom.js";
import type { FightElement } from "../fight/index.js";
import { bringIntoView } from "../fight/room.js";

/** In pixels: what lies above, between and below the text and the fight; and the least text worth a box. */
const GAPS = 32;
const LEAST_BOX = 80;

function hasReaderMoved({ game }: FightElement): boolean {
  const { log = [] }: { log?: { turn?: { you?: string } }[] } = Object(game?.toJSON());
  return log.some(({ turn }) => turn?.you !== undefined);
}

/** Lets the text take all the height that it needs. */
export function unbox(page: HTMLElement): void {
  page.classList.remove("boxed");
  page.tabIndex = -1;
}

/**
 * Shows all of a fight. Unread text that leads to it starts in view too, in a box that scrolls if both do not fit.
 * With no room even for that, a button leads back to it.
 */
export function revealFight(fight: FightElement, page: HTMLElement): void {
  fight.reveal();
  if (hasReaderMoved(fight)) return;
  // This comes after the fight has taken its size, and before it is drawn.
  requestAnimationFrame(() => {
    const spare = innerHeight - fight.offsetHeight - GAPS;
    if (!fight.isConnected || !page.hasChildNodes()) return;
    if (spare < LEAST_BOX) {
      fight.append(button({ slot: "tools" }, () => page.scrollIntoView(), "↑ Story"));
      return;
    }
    if (page.offsetHeight > spare) {
      page.style.setProperty("--spare", `${spare}px`);
      page.classList.add("boxed");
      [page.tabIndex, page.scrollTop] = [0, 0];
    }
    bringIntoView(page);
    bringIntoView(fight);
  });
}
