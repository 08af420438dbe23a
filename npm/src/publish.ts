import { init } from "./index.js";
import { PLAYER_SCRIPT } from "./player-script.js";
import { readBook } from "./story/book.js";
import type { StoryFiles } from "./story/files.js";
import { Reading } from "./story/reading.js";

export type { StoryFiles } from "./story/files.js";

const STYLE = `
:root { color-scheme: light dark; background: light-dark(#f7eeda, #1c1712); }
main { max-width: 44rem; margin: auto; padding: clamp(0px, 3vw, 32px) 4px 48px; }`;

/** ASCII alone, so that neither a story's own markup nor a server's idea of the encoding can change it. */
const asText = (text: string) => text.replace(/[^ -~]|[<>&]/gu, (character) => `&#${character.codePointAt(0)};`);
const asData = (value: unknown) =>
  JSON.stringify(value).replace(/[^ -~]|</g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/**
 * One HTML file that plays a story and loads nothing else. It rejects if a file is at fault, or if the story cannot
 * reach its first choice.
 */
export async function publish(files: StoryFiles): Promise<string> {
  await init();
  const book = readBook(files);
  const trial = Reading.begin(book);
  trial.close();
  if (trial.fault) throw trial.fault;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${asText(book.title ?? "A story")}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
<main><lanista-story whole-page></lanista-story><noscript>This story needs JavaScript.</noscript></main>
<script type="application/json" id="book">${asData(book)}</script>
<script>${PLAYER_SCRIPT}</script>
</html>
`;
}
