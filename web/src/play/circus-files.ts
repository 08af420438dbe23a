import roster from "../../../crates/cli/story/circus.csv?raw";
import ink from "../../../crates/cli/story/circus.ink.json?raw";
import rules from "../../../crates/cli/story/circus.toml?raw";
import { STORY_TITLE } from "./story-under-way.ts";

/** The built-in story, as the three files that any author would bring. */
export const CIRCUS = {
  title: STORY_TITLE,
  ink: { name: "circus.ink.json", text: ink },
  roster: { name: "circus.csv", text: roster },
  rules: { name: "circus.toml", text: rules },
};
