// From ink source to a story that is known to play. It needs no page, so it runs in a worker and in Node.
import {
  type CheckedRules,
  checkRules,
  decode,
  init,
  LanistaError,
  roster,
  rosterNotices,
  type TextFile,
} from "../index.js";
import { Assets } from "../story/assets.js";
import { type Book, readBook } from "../story/book.js";
import type { AssetFiles, ByPath } from "../story/files.js";
import { Reading } from "../story/reading.js";
import { Runtime } from "../story/runtime.js";
import { parseTag } from "../story/tags.js";
import { type Checking, checkCalls } from "./check-calls.js";
import { checkPlacing, checkTags } from "./check-tags.js";
import { explore } from "./explore.js";
import { Faults, type Spot, type StoryFault } from "./faults.js";
import { inspect } from "./inspect.js";
import { judging } from "./judge.js";
import type { SourceMap } from "./source-map.js";
import { Sources } from "./sources.js";
import { Tree } from "./tree.js";

export type { StoryFault } from "./faults.js";

export interface StorySources {
  /** The path, among `files`, of the one that includes the others. */
  main: string;
  /** The ink. `lanista.ink` is always the package's own. */
  files: ByPath<TextFile>;
  /** A rule file, or the name of built-in rules. */
  rules?: TextFile;
  /** CSV. */
  roster?: TextFile;
  /** Of a picture or a sound, the first 4 KiB are enough. */
  assets?: AssetFiles;
}

export interface Compiled {
  /** The JSON, for `ink` in `publish` and `open`. It is there unless a fault is an error. */
  story?: string;
  faults: StoryFault[];
  /** The paths of those `assets` that the story can come to use. */
  used: string[];
  /** For the workshop, which says on which line a story stops. It is no part of the package's interface. */
  sourceMap?: SourceMap;
}

/** The result of `work`, unless Lanista refuses it. A line in the refusal is one of the same file. */
function noting<T>(faults: Faults, spot: Spot, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof LanistaError)) throw error;
    faults.add({ ...spot, line: error.line ?? spot.line }, "error", { ...error.toJSON(), message: error.reason });
    return undefined;
  }
}

/** The rules and the roster, if both are sound. */
function readSetting(given: StorySources, { tree, sources, faults }: Omit<Checking, "judge">) {
  const tags = tree.tags();
  const tagged = (key: "rules" | "roster", usual: string) => {
    const tag = tags.find(({ text }) => parseTag(text).name === key);
    const [name, spot] = [tag && parseTag(tag.text).value, tag ? sources.spotOf(tag.node) : sources.top];
    const isFile = key === "roster" || !!name?.includes(".");
    const file = given[key];
    if (file) return { spot: { file: isFile && name ? name : usual, line: 1 }, read: () => decode(file) };
    const lack = () => {
      throw new LanistaError({ kind: "invalid", message: `the story names \`${name}\`, and there is no such file` });
    };
    return { spot, read: name && isFile ? lack : () => name || undefined };
  };
  const [ruleFile, rosterFile] = [tagged("rules", "rules.toml"), tagged("roster", "cast.csv")];
  const ruled = noting(faults, ruleFile.spot, (): [string, CheckedRules] => {
    const text = ruleFile.read() ?? "published";
    return [text, checkRules(text)];
  });
  if (!ruled) return undefined;
  const [rules, about] = ruled;
  for (const { line, message, suggestion } of about.warnings) {
    faults.add({ ...ruleFile.spot, line: line ?? 1 }, "warning", { message, suggestion: suggestion ?? undefined });
  }
  return noting(faults, rosterFile.spot, () => {
    const csv = rosterFile.read();
    if (csv) roster(csv, rules);
    const notices = given.roster ? rosterNotices(given.roster, rules) : [];
    for (const message of notices) faults.add(rosterFile.spot, "warning", { message });
    return { rules, roster: csv, about };
  });
}

/** The first page is played as a reader would meet it. The rest rests on guesses, so its faults are warnings. */
function play(book: Book, about: CheckedRules, { sources, faults }: Pick<Checking, "sources" | "faults">): void {
  const reading = Reading.begin(book);
  reading.close();
  if (reading.fault) {
    const { reason: message, suggestion } = reading.fault;
    faults.add(sources.spotOfPaths(reading.stoppedAt), "error", { message, suggestion });
    return;
  }
  for (const { paths, ...refusal } of explore(book, about)) {
    const spot = sources.spotOfPaths(paths);
    if (!faults.hasAt(spot)) faults.add(spot, "warning", refusal);
  }
}

/** Compiles a story, checks every branch against its rules, cast and files, and plays it along many routes. */
export async function compileStory(given: StorySources): Promise<Compiled> {
  await init();
  const [faults, sources] = [new Faults(), new Sources(given.main, given.files)];
  const { json, tree: root } = judging({}, (judge) => sources.compile(faults, judge));
  const tree = root && new Tree(root, (node) => sources.isAuthors(node));
  const setting = tree && readSetting(given, { tree, sources, faults });
  const assets = noting(faults, sources.top, () => new Assets(given.assets));
  if (!tree || !setting || !assets) return { faults: faults.list(), used: [] };

  const { about, ...files } = setting;
  judging(files, (judge) => {
    checkCalls({ tree, sources, judge, faults }, about);
    checkTags({ tree, sources, judge, faults });
  });
  const { findings = [], used = [] } = json ? inspect(json, assets) : {};
  for (const { place, severity, ...refusal } of findings) {
    faults.add("path" in place ? sources.spotOfAddress(place) : place, severity, refusal);
  }
  if (json && !faults.hasError) {
    noting(faults, sources.top, () => {
      play(readBook({ ink: json, ...files, markup: true }), about, { sources, faults });
      checkPlacing({ tree, sources, faults }, new Runtime(json).globalTags);
    });
  }
  return { ...(!faults.hasError && { story: json, sourceMap: sources.map }), faults: faults.list(), used };
}
