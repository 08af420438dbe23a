// An author's ink files, and inkjs's compiler at work on them.
import { Compiler, CompilerOptions, type Story } from "inkjs/full";
import { messageOf } from "../error.js";
import { INCLUDE_FILE } from "../include-file.js";
import { decode, type TextFile } from "../index.js";
import { folded } from "../story/assets.js";
import { type ByPath, entriesOf } from "../story/files.js";
import { ARGUMENTS } from "./calls.js";
import type { Address, Faults, Spot } from "./faults.js";
import type { Judge } from "./judge.js";
import { locate, type SourceMap } from "./source-map.js";
import type { Node } from "./tree.js";

type Container = Story["mainContentContainer"];

const INCLUDE = "lanista.ink";
const MOST_CHARACTERS = 4 << 20;
/** How inkjs starts a message: `ERROR: 'story.ink' line 3: `. */
const PREFIX = /^(ERROR|WARNING|TODO): (?:'(.*?)' )?(?:line (\d+): )?(.*)$/s;

/** `path` without its `.` and `..` steps. */
function tidied(path: string): string {
  const steps: string[] = [];
  for (const step of path.split(/[/\\]/)) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step !== ".") steps.push(step);
  }
  return steps.join("/");
}

export class Sources {
  readonly #files: Map<string, TextFile>;
  /** Those that the story has used so far. */
  readonly texts = new Map<string, string>();
  readonly top: Spot;
  /** The compiler knows the line of each instruction, but the JSON has none. */
  readonly map: SourceMap = new Map();

  constructor(
    private readonly main: string,
    files: ByPath<TextFile>,
  ) {
    this.#files = new Map(entriesOf(files));
    this.top = { file: main, line: 1 };
  }

  /** The path that an `INCLUDE` means. As in Inky, it starts from the main file's folder. */
  pathOf(name: string): string {
    if (name === this.main) return name;
    if (folded(name).split("/").at(-1) === INCLUDE) return INCLUDE;
    const wanted = tidied(this.main.replace(/[^/\\]*$/, "") + name);
    const isIt = (path: string) => folded(tidied(path)) === folded(wanted);
    return this.#files.has(wanted) ? wanted : ([...this.#files.keys()].find(isIt) ?? wanted);
  }

  /** Where a node is. If it has `words`, it is on the first line from its own that has them. */
  spotOf({ debugMetadata }: Node, words = ""): Spot {
    const file = this.pathOf(debugMetadata?.fileName ?? this.main);
    const line = debugMetadata?.startLineNumber ?? 1;
    const lines = this.texts
      .get(file)
      ?.split("\n")
      .slice(line - 1, debugMetadata?.endLineNumber);
    return { file, line: line + Math.max(0, lines?.findIndex((text) => text.includes(words)) ?? 0) };
  }

  /** Where the first of these instructions that is the author's own was written. */
  spotOfPaths(paths: string[]): Spot {
    return locate(this.map, paths) ?? this.top;
  }

  /** The compiler copies a constant to where it is used, but it is mended where it is declared. */
  spotOfAddress({ path, words }: Address): Spot {
    const spot = this.spotOfPaths([path]);
    if (!words || this.texts.get(spot.file)?.split("\n")[spot.line - 1]?.includes(words)) return spot;
    return this.search((line) => /^\s*(CONST|VAR)\b/.test(line) && line.includes(`"${words}"`), spot);
  }

  /** The first line of the author's that matches. */
  search(matches: (line: string) => boolean, otherwise = this.top): Spot {
    for (const [file, text] of this.texts) {
      const index = text.split("\n").findIndex(matches);
      if (index >= 0) return { file, line: index + 1 };
    }
    return otherwise;
  }

  isAuthors({ debugMetadata }: Node): boolean {
    return this.pathOf(debugMetadata?.fileName ?? this.main) !== INCLUDE;
  }

  /** The story's JSON, unless ink finds an error, and its tree, unless it cannot even be parsed. */
  compile(faults: Faults, judge: Judge): { json?: string; tree?: Node } {
    const messages: string[] = [];
    const files = {
      ResolveInkFilename: (name: string) => this.pathOf(name),
      LoadInkFileContents: (path: string) => this.#read(path, faults, judge),
    };
    const options = new CompilerOptions(this.main, [], false, (message) => messages.push(message), files);
    const compiler = new Compiler(this.#read(this.main, faults, judge), options);
    if (this.texts.get(this.main)?.trim() === "") faults.add(this.top, "error", { message: "the story is empty" });
    const made: { json?: string; tree?: Node } = {};
    try {
      const story = compiler.Compile();
      made.json = story.ToJson() ?? undefined;
      this.#mapLines(story.mainContentContainer);
    } catch (error) {
      // After an error that it has told of, it throws to say only that it failed.
      if (compiler.errors.length === 0) messages.push(`ERROR: ink cannot compile this story: ${messageOf(error)}`);
    }
    try {
      made.tree = compiler.parsedStory as unknown as Node;
    } catch {}
    for (const message of messages) this.#report(message, faults, judge, made.tree);
    return made;
  }

  #mapLines(container: Container): void {
    const spots = container.content.map(({ debugMetadata: written }) => {
      const file = this.pathOf(written?.fileName ?? this.main);
      return written && file !== INCLUDE ? { file, line: written.startLineNumber } : undefined;
    });
    this.map.set(container.path.toString(), spots);
    for (const part of new Set([...container.content, ...container.namedContent.values()])) {
      if ("namedContent" in part) this.#mapLines(part as Container);
    }
  }

  #read(path: string, faults: Faults, judge: Judge): string {
    const file = this.#files.get(path);
    if (path === INCLUDE && path !== this.main) return INCLUDE_FILE;
    if (file === undefined) {
      const includes = (line: string) => this.pathOf(/^\s*INCLUDE\s+(.*\S)/.exec(line)?.[1] ?? "") === path;
      const others = [...this.#files.keys(), INCLUDE].filter((other) => other !== this.main);
      const suggestion = judge.among(path, others)?.suggestion;
      faults.add(this.search(includes), "error", { message: `there is no file named \`${path}\``, suggestion });
      return "";
    }
    const size = [...this.texts.values()].reduce((sum, { length }) => sum + length, 0);
    if (size + (typeof file === "string" ? file.length : file.byteLength) > MOST_CHARACTERS) {
      faults.add({ file: path, line: 1 }, "error", { message: "the story is larger than the limit of 4 MiB of ink" });
      return "";
    }
    const text = decode(file).replace(/\r\n?/g, "\n");
    this.texts.set(path, text);
    return text;
  }

  #report(written: string, faults: Faults, judge: Judge, tree: Node | undefined): void {
    const [, kind, name = this.main, line = "1", text = written] = PREFIX.exec(written) ?? [];
    const message = kind === "TODO" ? `TODO: ${text}` : text.trim();
    const spot = { file: this.pathOf(name), line: Number(line) };
    const severity = kind === "ERROR" ? "error" : "warning";
    if (spot.file !== INCLUDE) {
      const typed = this.texts.get(spot.file)?.split("\n")[spot.line - 1] ?? "";
      faults.add(spot, severity, {
        message,
        suggestion: adviceOn(message, judge, tree) ?? adviceOnTyping(message, typed),
      });
      return;
    }
    // The include file has no fault of its own, so one of the author's names has met one of its names.
    const taken = /'(\w+)'/.exec(message)?.[1] ?? INCLUDE;
    const declares = new RegExp(`^\\s*(=+\\s*(function\\s+)?|VAR\\s+|CONST\\s+|LIST\\s.*\\b)${taken}\\b`);
    const suggestion = `${INCLUDE} has taken that name: choose another, and include it only once`;
    faults.add(
      this.search((text) => declares.test(text)),
      severity,
      { message, suggestion },
    );
  }
}

/** What a word processor puts into a line looks right, and is not ink. */
function adviceOnTyping(message: string, line: string): string | undefined {
  if (!/^(Expected|Unresolved)/.test(message)) return undefined;
  if (/[(,=]\s*[“”]/.test(line)) return 'write straight quotes, ", in a call';
  return line.includes("\u00a0") ? "this line has a no-break space: type a plain one in its place" : undefined;
}

/** ink names a target that it cannot find, but not the nearest that there is. */
function adviceOn(message: string, judge: Judge, tree: Node | undefined): string | undefined {
  const target = /target not found: '-> (\S+?)'/.exec(message)?.[1];
  if (!target) return undefined;
  if (ARGUMENTS.has(target)) return `write INCLUDE ${INCLUDE} at the top of the story`;
  const names = (tree?.content ?? []).flatMap(({ name }) => (name && !name.startsWith("lanista_") ? name : []));
  const nearest = judge.among(target, [...names, "END", "DONE"])?.suggestion;
  return nearest?.startsWith("did you mean") ? nearest : undefined;
}
