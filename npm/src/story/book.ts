import { invalid } from "../error.js";
import { checkRules, decode, LanistaError, roster, type TextFile } from "../index.js";
import type { StoryFiles } from "./files.js";
import { Runtime } from "./runtime.js";

/** An author's files, read and checked. */
export interface Book {
  ink: string;
  roster?: string;
  rules?: string;
  title?: string;
}

/** A save holds the story, and the engine reads no more than 16 MiB of that. */
const MOST_STORY_MIB = 6;

/** Says which of the files is at fault. */
function checked(file: string, check: () => unknown): void {
  try {
    check();
  } catch (error) {
    if (!(error instanceof LanistaError)) throw error;
    throw new LanistaError({ ...error.toJSON(), message: `in the ${file}, ${error.reason}` });
  }
}

export function readBook(files: StoryFiles): Book {
  const size = typeof files.ink === "string" ? files.ink.length : files.ink.byteLength;
  if (size > MOST_STORY_MIB << 20) {
    throw new LanistaError({
      kind: "too_large",
      message: `the story is larger than the limit of ${MOST_STORY_MIB} MiB`,
    });
  }
  const ink = decode(files.ink).trim();
  const story = new Runtime(ink);
  const text = (file?: TextFile) => (file ? decode(file) : undefined);
  const named = { roster: story.tagged("roster"), rules: story.tagged("rules") };
  const builtIn = named.rules?.includes(".") ? undefined : named.rules;
  const book = { roster: text(files.roster), rules: text(files.rules) ?? builtIn };
  if (named.roster && !book.roster) throw invalid(`the story needs its roster, ${named.roster}`);
  if (named.rules && !book.rules) throw invalid(`the story needs its rule file, ${named.rules}`);
  checked("rule file", () => book.rules && checkRules(book.rules));
  checked("roster", () => book.roster && roster(book.roster, book.rules ?? "published"));
  return { ink, ...book, title: files.title?.trim() || story.tagged("title") };
}
