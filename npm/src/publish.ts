import { toBase64 } from "./base64.js";
import { contentsOf } from "./contents.js";
import { LanistaError } from "./error.js";
import { checkRules, decode, init, publishable, type TextFile } from "./index.js";
import { PLAYER_SCRIPT } from "./player-script.js";
import { asData, asText } from "./story/ascii.js";
import { builtInNamedBy, readBook } from "./story/book.js";
import type { StoryFiles } from "./story/files.js";
import { Foresight } from "./story/foresight.js";
import { Reading } from "./story/reading.js";
import { Runtime } from "./story/runtime.js";
import { isWorkbook, sheets } from "./workbook.js";

export type { AssetFiles, StoryFiles } from "./story/files.js";

const style = (scheme = "light dark") => `
:root { color-scheme: ${scheme}; background: light-dark(#f7eeda, #1c1712); }
main { max-width: 44rem; margin: auto; padding: clamp(0px, 3vw, 32px) 4px 48px; }
.framed, .framed body { height: 100%; margin: 0; overflow: hidden; }
.framed body { box-sizing: border-box; padding: 8px; overflow-y: auto; }`;

/** A second line of defence, behind the sanitiser: whatever a story's markup says, the file loads nothing. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; " +
  "img-src data:; media-src data:; worker-src blob:; base-uri 'none'; form-action 'none'";

const builtInRules = (ink: TextFile) => builtInNamedBy(new Runtime(decode(ink).trim())) ?? "published";

/** A workbook goes into the story as the CSV of one sheet, so that its readers need no reader of workbooks. */
async function castOf({
  roster,
  sheet: name,
  rules,
  ink,
}: StoryFiles & { sheet?: string }): Promise<TextFile | undefined> {
  if (!roster || typeof roster === "string" || !isWorkbook(roster)) return roster;
  const found = await sheets(roster, { ...checkRules(rules ? decode(rules) : builtInRules(ink)), name });
  if (found.length === 1) return found[0]?.csv;
  const message = `${found.length} sheets could be the roster: ${found.map((sheet) => sheet.name).join(", ")}`;
  throw new LanistaError({ kind: "roster", message, suggestion: "name one under `sheet`" });
}

/**
 * One HTML file that plays a story and loads nothing else. It rejects if a file is at fault, or if the story cannot
 * reach its first choice. Only what the game uses is put in. The roster may be a workbook, in which `sheet` picks among several casts.
 */
export async function publish(files: StoryFiles & { sheet?: string }): Promise<string> {
  await init();
  const whole = readBook({ ...files, roster: await castOf(files) });
  const book = { ...whole, ...publishable(whole) };
  const reading = Reading.begin(book, undefined, new Foresight());
  await reading.finishPage().finally(() => reading.close());
  if (reading.fault) throw reading.fault;
  const { look, ...data } = book;
  const carried = [...contentsOf(book.ink, book.markup && files.assets).assets].map(([path, bytes]) => [
    path,
    toBase64(bytes),
  ]);
  const assets = book.markup && Object.fromEntries(carried);
  const policy = book.markup ? `<meta http-equiv="Content-Security-Policy" content="${POLICY}">\n` : "";
  return `<!doctype html>
<html lang="${look?.language ?? "en"}">
<meta charset="utf-8">
${policy}<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${asText(book.title ?? "A story")}</title>
<link rel="icon" href="data:,">
<style>${style(look?.theme)}</style>
<main><lanista-story whole-page></lanista-story><noscript>This story needs JavaScript.</noscript></main>
<script type="application/json" id="book">${asData({ ...data, assets })}</script>
<script>${PLAYER_SCRIPT}</script>
</html>
`;
}
