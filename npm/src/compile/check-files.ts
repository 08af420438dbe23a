// Finds, in every branch of a compiled story, the pictures, sounds and style sheet that it names.
import { signatureOf } from "../signatures.js";
import { type AssetKind, type Assets, endingsOf, folded, kindOf } from "../story/assets.js";
import { parsePortrait, parseTag } from "../story/tags.js";
import type { Finding, Refusal } from "./faults.js";
import { isSlip, type Judge } from "./judge.js";
import type { Instruction, Program } from "./program.js";
import { type Text, Texts } from "./texts.js";
import { UNKNOWN } from "./tree.js";

const FILE_TAGS = new Map<string, AssetKind>([
  ["image", "picture"],
  ["background", "picture"],
  ["portrait", "picture"],
  ["audio", "sound"],
  ["audioloop", "sound"],
  ["style", "style sheet"],
]);
const PICTURE_IN_TEXT = /<img\b[^>]*?\bsrc\s*=\s*(?:"([^"]+)"|'([^']+)'|([^\s>"']+)[\s>])/gi;
const PICTURE_IN_STYLE = /url\(\s*["']?(.*?)["']?\s*\)/gi;

/** A file's name, as the story gives it at one place. */
interface Mention extends Text {
  kind: AssetKind;
  at: Instruction;
}

const escaped = (text: string) =>
  text.replace(/[^\p{L}\p{N}]/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
const stem = (path: string) => folded(path).replace(/^.*\/|\.\w+$/g, "");

function* mentionsIn(program: Program): Generator<Mention> {
  const texts = new Texts(program);
  const mayShowPictures = program.instructions.some(({ word }) => /<img/i.test(word));
  for (const at of program.instructions) {
    for (const tag of at.op === "#" || at.op === "tag" ? texts.tagAt(at) : []) {
      const { name, value } = parseTag(tag.text);
      const [kind, text] = [FILE_TAGS.get(name), name === "portrait" ? parsePortrait(value).file : value];
      if (kind && text) yield { ...tag, text, kind, at };
    }
    if (!mayShowPictures || (at.op !== "text" && at.op !== "out")) continue;
    for (const line of texts.lineWith(/<img/i, at)) {
      for (const [, ...forms] of line.text.matchAll(PICTURE_IN_TEXT)) {
        const text = forms.find((form) => form) ?? "";
        if (!text.startsWith("data:")) yield { ...line, text, kind: "picture", at };
      }
    }
  }
}

/** What is wrong with the files that a story names, and the paths of those that it can come to use. */
export function checkFiles(program: Program, assets: Assets, judge: Judge): { findings: Finding[]; used: string[] } {
  const [findings, used, reachable] = [[] as Finding[], new Set<string>(), program.reachable()];

  function missing(name: string, kind: AssetKind): Refusal {
    if (/^https?:/i.test(name)) {
      return { message: "a published story loads nothing from the web", suggestion: `add the ${kind} as a file` };
    }
    const nearest = judge.among(name, assets.paths(kind));
    const namesake = assets.paths(kind).find((path) => stem(path) === stem(name));
    const endings = `a ${kind} ends in .${endingsOf(kind).join(", .")}`;
    const otherwise = kindOf(name) === kind ? "put the file with the story" : endings;
    const suggestion = namesake ? `did you mean \`${namesake}\`?` : isSlip(nearest) ? nearest?.suggestion : otherwise;
    return { message: `there is no ${kind} named \`${name}\``, suggestion };
  }

  /** Of a name with unknown parts: all that fit or, if anything would, all that the story's own words mention. */
  function fitting(name: string, kind: AssetKind): string[] {
    const patternOf = (name: string) => new RegExp(`^${name.split(UNKNOWN).map(escaped).join(".*")}$`, "u");
    // A file that was given to a browser has lost its folder.
    const patterns = [folded(name), folded(name).replace(/^.*\/(?=.*[^\0])/, "")].map(patternOf);
    const isMentioned = (path: string) =>
      name !== UNKNOWN || program.instructions.some(({ word }) => folded(word).includes(stem(path)));
    const found = patterns.map((pattern) => assets.paths(kind).filter((path) => pattern.test(folded(path))));
    return (found.find(({ length }) => length > 0) ?? []).filter(isMentioned);
  }

  /** A file may be no more than its name says. Sounds come in too many forms to be sure. */
  function checkContent(path: string, place: Finding["place"]): void {
    const [kind, found] = [kindOf(path), signatureOf(assets.files.get(path) ?? new Uint8Array())];
    const wanted = /\.svg$/i.test(path) ? "svg" : kind;
    if (kind === "style sheet" || found === wanted) return;
    const message = `\`${path}\` is not a ${kind} of the kind that its name says`;
    const suggestion = `save it again as ${path.replace(/.*\./, "").toUpperCase()}`;
    findings.push({ place, severity: kind === "picture" ? "error" : "warning", message, suggestion });
  }

  for (const { text: name, kind, at, origin, isIndirect, isDoubtful } of mentionsIn(program)) {
    const isPutTogether = name.includes(UNKNOWN);
    const paths = isPutTogether ? fitting(name, kind) : [assets.find(name, kind) ?? []].flat();
    const written = origin && !isPutTogether ? origin : undefined;
    const place = { path: (written?.at ?? at).path, words: written?.words };
    for (const path of paths) {
      if (reachable.has(at)) used.add(path);
      checkContent(path, place);
    }
    if (paths.length > 0 || isDoubtful) continue;
    const unlike = { message: `no ${kind} has a name like \`${name.replaceAll(UNKNOWN, "…")}\`` };
    const refusal = isPutTogether ? unlike : missing(name, kind);
    const isSure = !isPutTogether && (!isIndirect || isSlip(refusal));
    findings.push({ place, severity: isSure ? "error" : "warning", ...refusal });
  }
  for (const file of [...used].filter((path) => kindOf(path) === "style sheet")) {
    const css = assets.text(file, "style sheet").replace(/\/\*.*?\*\//gs, (comment) => comment.replace(/./g, ""));
    for (const [index, line] of css.split("\n").entries()) {
      for (const [, name = ""] of line.matchAll(PICTURE_IN_STYLE)) {
        const [path, place] = [assets.find(name, "picture"), { file, line: index + 1 }];
        if (path) checkContent(path, place);
        if (path) used.add(path);
        else findings.push({ place, severity: "warning", ...missing(name, "picture") });
      }
    }
  }
  return { findings, used: [...used] };
}
