import { invalid } from "../error.js";
import { decode, init, publishable, type TextFile } from "../index.js";
import { asData } from "../story/ascii.js";
import { TWINE_SCRIPT } from "./script.js";
import { castOf } from "./troupe.js";

export interface TwineSetting {
  /** A rule file, or the name of built-in rules. */
  rules?: TextFile;
  /** CSV, with every character whom the story will name. */
  roster: TextFile;
}

/** The script to paste into a SugarCube or Harlowe story's JavaScript. It holds only what the fights use, and rejects if a file is at fault. */
export async function twineScript(files: TwineSetting): Promise<string> {
  await init();
  if (!files.roster) throw invalid("a Twine story needs a cast", "give a roster with a hero and his foes");
  const { rules = "published", roster = "" } = publishable({
    ...files,
    rules: files.rules ? decode(files.rules) : undefined,
  });
  const setting = { rules, roster };
  return `/* Fights for this story, by Lanista. After an edit to the rules or the cast, paste a new copy over this one.
   SugarCube: <<fight "Hero" "Foe" "Next passage">>
   Harlowe:   <lanista-bout hero="Hero" foe="Foe" next="Next passage"></lanista-bout> */
window.lanistaSetting = ${asData({ ...setting, cast: castOf(setting) })};
${TWINE_SCRIPT}`;
}
