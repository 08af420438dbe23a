// Finds, in every branch, the pictures and sounds that a story needs, and the tags that would do nothing.
import { type AssetKind, type Assets, endingsOf, folded, kindOf } from "../story/assets.js";
import { isWebAddress, parsePortrait, parseTag } from "../story/tags.js";
import { INK_TAGS } from "./calls.js";
import type { Checking } from "./check-calls.js";
import type { Refusal, Spot } from "./faults.js";
import { isSlip } from "./judge.js";
import { UNKNOWN } from "./tree.js";

const FILE_TAGS = new Map<string, AssetKind>([
  ["image", "picture"],
  ["background", "picture"],
  ["audio", "sound"],
  ["audioloop", "sound"],
  ["style", "style sheet"],
]);
const TOP_TAGS = ["title", "author", "theme", "language", "style", "portrait", "rules", "roster", "sheet"];
const KNOWN_TAGS = [...INK_TAGS.map(({ name }) => name.toLowerCase()), ...TOP_TAGS, "ifid"];
const PICTURE_IN_TEXT = /<img\b[^>]*?\bsrc\s*=\s*(?:"([^"]+)"|'([^']+)'|([^\s>"']+)[\s>])/gi;
const PICTURE_IN_STYLE = /url\(\s*["']?(.*?)["']?\s*\)/gi;
const CUT_ADDRESS = {
  message: "ink takes the `//` of this address for the start of a comment",
  suggestion: "write `https:\\/\\/`",
};

const escaped = (text: string) =>
  text.replace(/[^\p{L}\p{N}]/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);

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

/** Returns the paths of the assets that the story may use. */
export function checkTags({ tree, sources, judge, faults }: Checking, assets: Assets): string[] {
  const used = new Set<string>();

  function missing(name: string, kind: AssetKind): Refusal {
    if (/^https?:/i.test(name)) {
      return { message: "a published story loads nothing from the web", suggestion: `add the ${kind} as a file` };
    }
    const nearest = judge.among(name, assets.paths(kind));
    const stem = (path: string) => folded(path).replace(/^.*\/|\.\w+$/g, "");
    const namesake = assets.paths(kind).find((path) => stem(path) === stem(name));
    const endings = `a ${kind} ends in .${endingsOf(kind).join(", .")}`;
    const otherwise = kindOf(name) === kind ? "put the file with the story" : endings;
    const suggestion = namesake ? `did you mean \`${namesake}\`?` : isSlip(nearest) ? nearest?.suggestion : otherwise;
    return { message: `there is no ${kind} named \`${name}\``, suggestion };
  }

  /** Of a name that the story puts together: all that fit or, if anything would, all that the story mentions. */
  function fitting(name: string, kind: AssetKind): string[] {
    const pattern = new RegExp(`^${folded(name).split(UNKNOWN).map(escaped).join(".*")}$`, "u");
    const isMentioned = (path: string) =>
      name !== UNKNOWN || [...sources.texts.values()].some((text) => folded(text).includes(folded(path)));
    return assets.paths(kind).filter((path) => pattern.test(folded(path)) && isMentioned(path));
  }

  function need(name: string, kind: AssetKind, spot: Spot): void {
    const isPutTogether = name.includes(UNKNOWN);
    const paths = isPutTogether ? fitting(name, kind) : [assets.find(name, kind) ?? []].flat();
    for (const path of paths) used.add(path);
    if (paths.length > 0) return;
    if (!isPutTogether) faults.add(spot, "error", missing(name, kind));
    else faults.add(spot, "warning", { message: `no ${kind} has a name like \`${name.replaceAll(UNKNOWN, "…")}\`` });
  }

  for (const { text, node } of tree.tags()) {
    const [{ name, value }, spot] = [parseTag(text), sources.spotOf(node, "#")];
    const kind = FILE_TAGS.get(name);
    if (kind && value) need(value, kind, spot);
    else if (name === "portrait") {
      const { who, file } = parsePortrait(value);
      const form = { message: "a portrait needs a character and a picture", suggestion: "write `Wolf = wolf.png`" };
      const refusal = who && file ? judge.check("character", who) : form;
      if (refusal) faults.add(spot, "error", refusal);
      if (file) need(file, "picture", spot);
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
    for (const [, ...forms] of text.matchAll(PICTURE_IN_TEXT)) {
      const name = forms.find((form) => form) ?? "";
      if (!name.startsWith("data:")) need(name, "picture", sources.spotOf(node, "<img"));
    }
  }
  for (const file of [...used].filter((path) => kindOf(path) === "style sheet")) {
    for (const [index, line] of assets.text(file, "style sheet").split("\n").entries()) {
      for (const [, name = ""] of line.matchAll(PICTURE_IN_STYLE)) {
        const path = assets.find(name, "picture");
        if (path) used.add(path);
        else faults.add({ file, line: index + 1 }, "warning", missing(name, "picture"));
      }
    }
  }
  return [...used];
}
