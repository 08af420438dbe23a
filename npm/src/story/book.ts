import { invalid } from "../error.js";
import { checkRules, decode, LanistaError, roster, type TextFile } from "../index.js";
import type { StoryFiles } from "./files.js";
import { Runtime } from "./runtime.js";
import { parsePortrait, parseTag, valuesOf } from "./tags.js";

/** An author's files, read and checked. */
export interface Book {
  ink: string;
  roster?: string;
  rules?: string;
  title?: string;
  markup?: true;
  /** There with markup. */
  look?: Look;
}

/** What the tags at the top of a story ask for. */
export interface Look {
  author?: string;
  theme?: "dark" | "light";
  language?: string;
  /** The name of a style sheet. */
  style?: string;
  portraits: { who: string; file: string }[];
}

function lookOf(story: Runtime): Look {
  const theme = story.tagged("theme")?.toLowerCase();
  return {
    author: story.tagged("author"),
    theme: theme === "dark" ? "dark" : theme === "white" || theme === "light" ? "light" : undefined,
    language: story.tagged("language")?.match(/^[a-z]{2,3}(-\w+)*$/i)?.[0],
    style: story.tagged("style"),
    portraits: valuesOf(story.globalTags.map(parseTag), "portrait").map(parsePortrait),
  };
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

/** The rules in the story's `# rules:` tag, unless they are a file. */
export function builtInNamedBy(story: Runtime): string | undefined {
  const name = story.tagged("rules");
  return name?.includes(".") ? undefined : name;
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
  const book = { roster: text(files.roster), rules: text(files.rules) ?? builtInNamedBy(story) };
  if (named.roster && !book.roster) throw invalid(`the story needs its roster, ${named.roster}`);
  if (named.rules && !book.rules) throw invalid(`the story needs its rule file, ${named.rules}`);
  checked("rule file", () => book.rules && checkRules(book.rules));
  checked("roster", () => book.roster && roster(book.roster, book.rules ?? "published"));
  const title = files.title?.trim() || story.tagged("title");
  return { ink, ...book, title, ...(files.markup && { markup: true, look: lookOf(story) }) };
}
