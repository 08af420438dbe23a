import { lastRead } from "lanista/internal";
import { ownGames } from "../games/saved.ts";

export const STORY_TITLE = "Circus Maximus";

/** Whether the story, of all that is unfinished, had the latest move. */
export function isStoryLatest(): boolean {
  const read = lastRead(STORY_TITLE);
  return read !== undefined && !ownGames().some(({ saved }) => saved?.moved && !saved.finished && saved.updated > read);
}
