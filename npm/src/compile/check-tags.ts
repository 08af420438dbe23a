// Finds, in every branch, the tags that would do nothing, and the addresses that lead nowhere.
import { kindOf } from "../story/assets.js";
import { isWebAddress, parsePortrait, parseTag } from "../story/tags.js";
import { INK_TAGS } from "./calls.js";
import type { Checking } from "./check-calls.js";
import { isSlip } from "./judge.js";
import { UNKNOWN } from "./tree.js";

const TOP_TAGS = ["title", "author", "theme", "language", "style", "portrait", "rules", "roster", "sheet"];
const KNOWN_TAGS = [...INK_TAGS.map(({ name }) => name.toLowerCase()), ...TOP_TAGS, "ifid"];
const CUT_ADDRESS = {
  message: "ink takes the `//` of this address for the start of a comment",
  suggestion: "write `https:\\/\\/`",
};

/** Warns of each tag that counts only at the top of the story, and is not among its `globalTags`. */
export function checkPlacing({ tree, sources, faults }: Omit<Checking, "judge">, globalTags: string[]): void {
  const heeded = globalTags.map((tag) => parseTag(tag).name);
  for (const { text, node } of tree.tags()) {
    const { name, value } = parseTag(text);
    if (!value || !TOP_TAGS.includes(name) || heeded.includes(name)) continue;
    const suggestion = "move it to the first lines of the main file, above any INCLUDE";
    faults.add(sources.spotOf(node, "#"), "warning", { message: `the tag \`${name}\` does nothing here`, suggestion });
  }
}

export function checkTags({ tree, sources, judge, faults }: Checking): void {
  for (const { text, node } of tree.tags()) {
    const [{ name, value }, spot] = [parseTag(text), sources.spotOf(node, "#")];
    if (name === "portrait") {
      const { who, file } = parsePortrait(value);
      const form = { message: "a portrait needs a character and a picture", suggestion: "write `Wolf = wolf.png`" };
      const refusal = who && file ? judge.check("character", who) : form;
      if (refusal) faults.add(spot, "error", refusal);
    } else if (/^link(open)?$/.test(name) && !isWebAddress(value) && !value.includes(UNKNOWN)) {
      const other = { message: `\`${value}\` is not a web address`, suggestion: "start it with `https:\\/\\/`" };
      faults.add(spot, "error", /^https?:$/i.test(value) ? CUT_ADDRESS : other);
    } else if (!KNOWN_TAGS.includes(name) && !name.includes(UNKNOWN)) {
      // A story may have tags of its own, so only one that is very like ours is a slip.
      const [first = "", ...rest] = name.split(" ");
      const refusal = judge.among(name, KNOWN_TAGS);
      const colon = KNOWN_TAGS.includes(first) && rest.some(kindOf) && `write a colon after \`${first.toUpperCase()}\``;
      const suggestion = colon || (isSlip(refusal) && name.length > 4 && refusal?.suggestion);
      if (suggestion) faults.add(spot, "warning", { message: `the tag \`${name}\` does nothing`, suggestion });
    }
  }
  for (const { text, node } of tree.lines()) {
    if (/(href|src)\s*=\s*["']?https?:\s*$/i.test(text)) faults.add(sources.spotOf(node, "http"), "error", CUT_ADDRESS);
  }
}
