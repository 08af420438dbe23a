import { lastRead } from "lanista/internal";
import * as store from "../games/store.ts";

/** It is also the name under which the story's place is kept. */
export const STORY_TITLE = "Circus Maximus";

/** Whether the story, of all that is unfinished, had the latest move. */
export function isStoryLatest(): boolean {
  const read = lastRead(STORY_TITLE);
  return (
    read !== undefined && !store.list().some(({ saved }) => saved?.moved && !saved.finished && saved.updated > read)
  );
}
