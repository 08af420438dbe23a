import type { TextFile } from "../index.js";

/** An author's files. */
export interface StoryFiles {
  /** The story, compiled to JSON. */
  ink: TextFile;
  roster?: TextFile;
  /** A rule file, or the name of built-in rules. */
  rules?: TextFile;
  /** Left out, it comes from the story's `# title:` tag. */
  title?: string;
}
