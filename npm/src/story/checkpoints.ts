// The latest choices and games of a reading, to which its reader can go back if the story stops at a fault.
import { type Block, isBlock } from "./block.js";

/** Games are counted apart, since the loss that leads to a fault may lie many choices before it. */
const MOST_CHOICES = 3;
const MOST_GAMES = 2;
/** They are stored at every move. The latest is kept whatever its size. */
const MOST_CHARACTERS = 200_000;
const GLIMPSE_LENGTH = 60;

export interface Checkpoint {
  /** ink's own state. */
  ink: string;
  isGame: boolean;
  page: Block[];
  background: string;
  loop: string;
}

export function isCheckpoint(value: unknown): value is Checkpoint {
  const { ink, page, background, loop } = Object(value);
  return (
    [ink, background, loop].every((text) => typeof text === "string") && Array.isArray(page) && page.every(isBlock)
  );
}

/** `earlier` and then `latest`, less the oldest of them. */
export function withCheckpoint(earlier: Checkpoint[], latest: Checkpoint): Checkpoint[] {
  const all = [...earlier, latest];
  const wanted = [
    ...all.filter(({ isGame }) => isGame).slice(-MOST_GAMES),
    ...all.filter(({ isGame }) => !isGame).slice(-MOST_CHOICES),
  ];
  const kept = all.filter((checkpoint) => wanted.includes(checkpoint));
  while (kept.length > 1 && JSON.stringify(kept).length > MOST_CHARACTERS) kept.shift();
  return kept;
}

/** How some lines begin, in quotation marks, or "" if they have no words. */
export function glimpseOf(lines: string[], hasMarkup: boolean): string {
  const text = lines.join(" ");
  const letters = [...(hasMarkup ? text.replace(/<[^>]*>/g, "") : text)];
  if (letters.length === 0) return "";
  return `“${letters.slice(0, GLIMPSE_LENGTH).join("")}${letters.length > GLIMPSE_LENGTH ? "…" : ""}”`;
}
